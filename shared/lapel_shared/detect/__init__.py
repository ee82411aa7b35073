"""Finding secrets in text. Pure and stateless: the guard decides what to do with them."""

from lapel_shared.detect.barcodes import Scanned, read_barcode
from lapel_shared.detect.cards import Card, read_card
from lapel_shared.detect.finding import Finding
from lapel_shared.detect.scan import blank_secrets, find_secrets

__all__ = [
    "Card",
    "Finding",
    "Scanned",
    "blank_secrets",
    "find_secrets",
    "read_barcode",
    "read_card",
]
