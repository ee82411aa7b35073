"""The values of secrets, which are stored nowhere else."""

from lapel_edge.device.vault.vault import Vault

__all__ = ["Vault"]
