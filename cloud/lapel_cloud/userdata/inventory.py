"""All that the cloud holds for a user, counted."""

from typing import NamedTuple

from lapel_cloud.cloud import Cloud
from lapel_cloud.userdata.catalogue import Catalogue


class Inventory(NamedTuple):
    memories: dict[str, int]  # the current ones by type, and "history"
    tombstones: int
    pictures: int
    proposals: int
    devices: int
    reports: int
    calls: int


def take_inventory(cloud: Cloud, user: str) -> Inventory:
    with cloud.replicas.open(user, embedded=False) as store:
        memories = Catalogue(store).counts()
        tombstones = store.count_tombstones()
    devices = cloud.ledger.accounts.devices_of(user)
    with cloud.ledger.open(user) as user_ledger:
        return Inventory(
            memories,
            tombstones,
            pictures=user_ledger.inbox.count_pictures(),
            proposals=user_ledger.inbox.count_proposals(),
            devices=len(devices),
            reports=sum(bool(each.report) for each in user_ledger.reports.contacts().values()),
            calls=user_ledger.disclosures.count(),
        )
