import os
import shutil

import pytest


def need(name):
    """The path of a program. Without it the test is skipped, except in CI, where it fails."""
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/local/sbin"):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI skips nothing")
    pytest.skip(f"{name} is not installed")
