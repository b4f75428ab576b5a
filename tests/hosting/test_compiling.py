"""How the solver's kernel is compiled, on machines with a C compiler and without."""

import os
import shutil
import subprocess
import sys

import pytest

from app.solver.kernel import binding
from tests.support.programs import require
from tools.build_kernel import CHECKOUT, LIBRARY, ZIGLANG, build


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("cc", "needs"),
    [("exit 0", []), ("exit 1", [ZIGLANG]), (None, [ZIGLANG])],
    ids=["working", "broken", "missing"],
)
def test_a_build_asks_for_ziglang_only_where_no_cc_works(tmp_path, cc, needs):
    if cc:
        script(tmp_path / "cc", cc)
    asking = (
        "from hatchling.build import *\n"
        "print(*get_requires_for_build_wheel(), *get_requires_for_build_editable())"
    )
    asked = subprocess.check_output(
        [sys.executable, "-c", asking], cwd=CHECKOUT, env={"PATH": tmp_path}, text=True
    )
    assert [need for need in asked.split() if "zig" in need] == needs * 2


@pytest.fixture
def library(tmp_path):
    path = tmp_path / "kernel" / LIBRARY.name
    path.parent.mkdir()
    path.write_text("old\n")
    return path


# The last of a compiler's arguments is its output.
WRITE_THE_OUTPUT = 'for last; do :; done; echo new > "$last"'


def test_a_process_that_has_the_old_kernel_open_keeps_it(tmp_path, monkeypatch, library):
    monkeypatch.setenv("CC", str(script(tmp_path / "cc", WRITE_THE_OUTPUT)))
    with library.open() as in_use:
        build(library)
        assert (in_use.read(), library.read_text()) == ("old\n", "new\n")


def test_a_failed_build_leaves_the_old_kernel_and_nothing_else(tmp_path, monkeypatch, library):
    monkeypatch.setenv("CC", str(script(tmp_path / "cc", f"{WRITE_THE_OUTPUT}; exit 1")))
    with pytest.raises(SystemExit, match="could not be compiled"):
        build(library)
    assert [path.read_text() for path in library.parent.iterdir()] == ["old\n"]


@pytest.mark.parametrize("target", ["run", "test"])
@pytest.mark.parametrize("edited", ["hops.c", "cards.h"])
def test_make_compiles_again_only_after_an_edit(tmp_path, target, edited):
    make = require("make", package="make")
    shutil.copy(CHECKOUT / "Makefile", tmp_path)
    source = LIBRARY.with_name(edited)
    for name in ("pyproject.toml", "requirements.txt", "tools/build_kernel.py", source, LIBRARY):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()

    def would_compile():
        commands = subprocess.check_output([make, "--dry-run", target], cwd=tmp_path, text=True)
        return "-m tools.build_kernel\n" in commands

    assert not would_compile()
    later = (tmp_path / LIBRARY).stat().st_mtime + 0.001
    os.utime(tmp_path / source, (later, later))
    assert would_compile()


def test_a_missing_kernel_is_explained_in_one_line(tmp_path):
    alone = shutil.copy(binding.__file__, tmp_path)
    done = subprocess.run(
        [sys.executable, alone], env={"PYTHONPATH": CHECKOUT}, capture_output=True, text=True
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "kernel is not built" in line
