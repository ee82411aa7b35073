"""Which part of a long list a page shows."""

from typing import Annotated

from fastapi import Depends

from lapel_cloud.dashboard.account import PageNumber

PER_PAGE = 20


class _Slice:
    def __init__(self, page: PageNumber = 1) -> None:
        self.number, self.size = page, PER_PAGE
        self.start, self.end = (page - 1) * PER_PAGE, page * PER_PAGE


Slice = Annotated[_Slice, Depends()]
