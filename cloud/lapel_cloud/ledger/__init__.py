"""Each user's change log and inbox, sealed with that user's key. The database sees ids alone."""

from lapel_cloud.ledger.ledger import Ledger, UserLedger

__all__ = ["Ledger", "UserLedger"]
