"""The cloud: a gRPC service over a sealed ledger, and the agents that organise what it receives.

Private: the `lapel-cloud` command is the interface, and no module here is promised to stay.
"""

import lapel_shared  # noqa: F401  (first, to switch off the telemetry of dependencies)

__all__: list[str] = []
