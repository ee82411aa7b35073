"""The sync page."""

from fastapi import APIRouter

router = APIRouter()
