"""Why one store or mirror failed, when others may yet work."""

from lapel_shared.errors import LapelError


class Failure(LapelError):
    """Its message is a clause of our own: never a server's words, or a password."""


class Refused(Failure):
    """The server wants another login than it was given."""


def reason(error: OSError | LapelError) -> str:
    if isinstance(error, OSError):
        return (error.strerror or "it cannot be reached").lower()
    return str(error).rstrip(".")
