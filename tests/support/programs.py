"""Programs that some tests need and pip cannot install."""

import os
import shutil

import pytest


def require(program, *, package, also_in=()):
    """The program's path. Without it a test is skipped, except in CI, where it fails."""
    folders = os.pathsep.join([*os.get_exec_path(), *map(str, also_in)])
    path = shutil.which(program, path=folders)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"This test needs {program}. On Debian or Ubuntu: apt install {package}")
    return path
