"""Benchmarks. They go through the product's own path, on public data that the user supplies."""
