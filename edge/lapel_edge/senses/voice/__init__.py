"""Hearing and speaking, all on the device. Samples are mono float32 at 16 kHz."""
