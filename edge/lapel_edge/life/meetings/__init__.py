"""Meetings, live or imported. Each is a thread of lines, with one episode and one transcript."""

from lapel_edge.life.meetings.writing import write_up

__all__ = ["write_up"]
