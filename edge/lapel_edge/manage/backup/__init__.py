"""Getting a device's memories out and back in: encrypted backups, and imports of an export."""
