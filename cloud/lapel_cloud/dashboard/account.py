"""What a route is handed: the signed-in user's part of the cloud, and no other."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated

from fastapi import Depends, Request

from lapel_cloud.cloud import Cloud
from lapel_cloud.ledger import Book
from lapel_shared.store import Store
from lapel_shared.web.visitors import SignedIn


class _Account:
    def __init__(self, request: Request, visitor: SignedIn) -> None:
        self.cloud: Cloud = request.app.state.cloud
        self.wake_worker: Callable[[], None] = request.app.state.wake_worker
        self.user, self.name = visitor

    def book(self, *, writing: bool = False) -> AbstractContextManager[Book]:
        return self.cloud.ledger.open(self.user, writing=writing)

    def store(self, *, embedded: bool = False) -> AbstractContextManager[Store]:
        return self.cloud.replicas.open(self.user, embedded=embedded)


Account = Annotated[_Account, Depends()]
