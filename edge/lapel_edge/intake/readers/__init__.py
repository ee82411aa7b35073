"""One reader for each format. They give text or rows, and store nothing."""
