"""The device: it senses, guards, stores and answers, with or without a cloud.

Private: the `lapel` command and package are the interface, and no module here is promised to stay.
"""

import lapel_shared  # noqa: F401  (first, to switch off the telemetry of dependencies)

__all__: list[str] = []
