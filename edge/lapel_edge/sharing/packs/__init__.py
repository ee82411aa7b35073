"""Making packs from this device's memories, and using those of others."""
