"""The Market tab. Its routes are thin callers of `lapel_cloud.market`, and never hold a key."""

from fastapi import APIRouter

from lapel_cloud.dashboard.market import buying, communities, owning, publishing

router = APIRouter()
for _part in (buying, publishing, owning, communities):
    router.include_router(_part.router, prefix="/market")
