"""The ways in: files and notes become guarded sources, with what the rules draw from them."""
