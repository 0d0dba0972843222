"""Adds the protocol package, which lies outside this folder, to what is built from it."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PROTOCOL = "blackbeard_protocol"


class AddProtocol(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        here = Path(self.root)
        # An unpacked source distribution has the copy that this hook put in it.
        source = (
            here / PROTOCOL if (here / PROTOCOL).is_dir() else here / "../../protocol" / PROTOCOL
        )
        build_data["force_include"][str(source.resolve())] = PROTOCOL
