"""The values of secrets, which are stored nowhere else."""
