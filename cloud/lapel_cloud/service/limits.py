"""How often a device may call, and an address may try to pair. Each node counts for itself."""

import hashlib
import math

import grpc

from lapel_cloud.service.calls import authorization, refuse_for_now
from lapel_cloud.settings import LimitSettings
from lapel_shared.system.rate_limit import RateLimit


class Limits:
    def __init__(self, settings: LimitSettings) -> None:
        self._calls = RateLimit(settings.calls_per_minute)
        self._questions = RateLimit(settings.questions_per_minute)
        self._pairings = RateLimit(settings.pairings_per_minute)

    def admit(self, method: str, context: grpc.ServicerContext) -> None:
        """End a call that is over its limit, before it costs the ledger anything."""
        if method == "Pair":
            allowance, who = self._pairings, context.peer().rpartition(":")[0]
        else:
            allowance = self._questions if method in ("Ask", "Consult") else self._calls
            who = authorization(context)
        if not (wait := allowance.take(hashlib.sha256(who.encode()).digest())):
            return
        what = {self._pairings: "pairing attempts", self._questions: "questions"}.get(
            allowance, "calls"
        )
        refuse_for_now(
            context,
            f"The cloud takes {allowance.per_minute} {what} a minute from one device. "
            f"Nothing is lost: try again in {math.ceil(wait)} s.",
            # Waiting for a few turns spares a long backlog from being refused at every other call.
            wait=None if method == "Pair" else max(wait, 1),
        )
