"""What the dashboard and the device's page share: the look, the sign-in and the protections."""
