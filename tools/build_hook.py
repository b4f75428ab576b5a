"""Has hatchling compile the solver's kernel whenever pip installs Kabale or makes a wheel."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path, so the checkout is not among the places to import from.
sys.path.insert(0, str(Path(__file__).parents[1]))
from tools.build_kernel import CHECKOUT, LIBRARY, build, needs


class KernelHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return needs()

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            build(CHECKOUT / LIBRARY)
            return
        # It is removed when the build's process ends.
        self.folder = TemporaryDirectory()
        library = Path(self.folder.name, LIBRARY.name)
        build(library)
        build_data["force_include"][str(library)] = LIBRARY.as_posix()
        # The kernel includes no Python header, so one wheel serves every version of Python.
        *_, platform = self.build_config.builder.get_best_matching_tag().split("-")
        build_data.update(tag=f"py3-none-{platform}", pure_python=False)
