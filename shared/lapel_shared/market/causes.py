"""What the owner of an offer is told when it is revoked unasked."""

WHY: dict[str, str] = {
    "forgotten": "It held something that you have since forgotten. Publish it again without that.",
    "secret": "It held a value that is now in your vault. Whoever installed it still has that "
    "value, so change it if you can. Publish again, and it is left out.",
}
