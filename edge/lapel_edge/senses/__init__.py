"""Pictures and sound. Nothing here knows the store."""
