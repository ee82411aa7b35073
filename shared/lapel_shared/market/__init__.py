"""What a device and the market say to each other."""
