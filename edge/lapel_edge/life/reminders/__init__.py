"""Reminders by time, by place and from action items. They are kept on the device that took them."""
