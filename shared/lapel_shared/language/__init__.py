"""Each language that Lapel understands."""
