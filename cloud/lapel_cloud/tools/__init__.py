"""The operator's jobs: backups, the doctor and the benchmarks."""
