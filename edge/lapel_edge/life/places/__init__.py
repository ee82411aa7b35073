"""Where the wearer is and has been. Coordinates stay in the device's tables; only names leave."""
