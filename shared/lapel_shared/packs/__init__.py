"""Memory packs: what one person knows, as a signed file for others."""
