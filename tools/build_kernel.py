"""Compiles the solver's kernel: python -m tools.build_kernel

Any option that is not listed here goes to the compiler. That is the one which CC names, or else
`cc`, or on a machine without it the one in PyPI's ziglang.
"""

# This runs before anything is installed, so it imports only the standard library.
import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).resolve().parents[1]
LIBRARY = Path("app/solver/kernel/kernel.ctypes.so")
FLAGS = ("-std=c11", "-O3", "-shared", "-fPIC", "-fvisibility=hidden")

ZIGLANG = "ziglang==0.17.1"
# Left alone, zig would use every instruction of this CPU, and an image may run on an older one.
# It would also add debugging information, which is most of the file.
ZIG = (sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline", "-s")


def compiler() -> tuple[str, ...]:
    if named := os.environ.get("CC"):
        return tuple(shlex.split(named))
    # To find `cc` is not enough. Every Mac has one that only offers to install a compiler, and
    # Debian's can be installed without the C library's headers.
    try:
        subprocess.run(
            ["cc", "-E", "-"], input=b"#include <stdlib.h>", capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return ZIG
    return ("cc",)


def needs() -> list[str]:
    """What pip must install before `build` can run on this machine."""
    return [ZIGLANG] if compiler() == ZIG else []


def build(library: Path, *more_flags: str) -> None:
    sources = sorted((CHECKOUT / LIBRARY).parent.glob("*.c"))
    library.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="kernel.ctypes.", dir=library.parent) as folder:
        built = Path(folder, library.name)
        if subprocess.run([*compiler(), *FLAGS, *more_flags, *sources, "-o", built]).returncode:
            sys.exit("The solver's kernel could not be compiled. The compiler says why, above.")
        # A running site keeps the old file. Writing into that one would crash it.
        built.replace(library)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--output", type=Path, default=CHECKOUT / LIBRARY)
    parser.add_argument("--needs", action="store_true", help="only list what pip must install")
    options, more_flags = parser.parse_known_args()
    if options.needs:
        print(*needs())
    else:
        build(options.output, *more_flags)


if __name__ == "__main__":
    main()
