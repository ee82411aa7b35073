"""A drawn day of camera frames, and a tour that takes it through device and cloud."""
