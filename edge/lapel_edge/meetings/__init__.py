"""Meetings, live or imported. Each is a thread of lines, with one episode and one transcript."""

from lapel_edge.meetings.imported import add_meeting
from lapel_edge.meetings.writing import write_up

__all__ = ["add_meeting", "write_up"]
