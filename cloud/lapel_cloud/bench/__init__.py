"""Benchmarks of the cloud."""
