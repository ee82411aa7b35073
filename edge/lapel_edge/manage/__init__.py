"""The owner's controls: backups, forgetting, corrections, status and a full sync."""
