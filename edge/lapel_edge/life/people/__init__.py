"""One view of a person, across cards, notes and conversations."""
