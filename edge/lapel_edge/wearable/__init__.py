"""`lapel run`: the parts that work side by side while the device is worn, and their controls."""
