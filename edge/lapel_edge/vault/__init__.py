"""The values of secrets, which are stored nowhere else."""

from lapel_edge.vault.vault import Vault

__all__ = ["Vault"]
