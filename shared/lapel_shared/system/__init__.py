"""The machine: its clock, files and settings."""
