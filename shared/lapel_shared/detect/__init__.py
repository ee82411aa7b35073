"""Finding secrets in text. The guard decides what to do with them."""

from lapel_shared.detect.finding import Finding
from lapel_shared.detect.scan import blank_secrets, find_secrets

__all__ = ["Finding", "blank_secrets", "find_secrets"]
