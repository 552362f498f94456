"""Compiles the sources when they are installed in place, as installers do for a wheel.

Where Python may not write bytecode, as in many containers, every command would otherwise compile them again.
"""

import compileall
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileInPlace(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":
            compileall.compile_dir(Path(self.root, "src"), quiet=1)
