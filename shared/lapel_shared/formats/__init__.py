"""Bytes that travel: backups, invites and changes on the wire."""
