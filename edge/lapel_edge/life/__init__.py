"""What memories add up to: the day, meetings, people, places and reminders."""
