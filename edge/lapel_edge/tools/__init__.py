"""Checks and trials: the doctor, the demo and the benchmarks."""
