"""Meetings, live or imported. Each is a thread of lines, with one episode and one transcript."""
