"""The wearer's day: its events, what recurs in it, and the routines that it follows."""
