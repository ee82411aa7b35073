"""The privacy page."""

from fastapi import APIRouter

router = APIRouter()
