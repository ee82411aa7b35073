"""What the two command lines print."""
