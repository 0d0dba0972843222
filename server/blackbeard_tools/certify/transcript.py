"""What passed between a client and the proxy, short enough to read in a terminal."""

import json
import time
from typing import Any

Frame = dict[str, Any]

_WIDTH = 200
_BEFORE_THE_FAULT, _FROM_THE_FAULT, _AT_THE_END = 3, 8, 6


class Transcript:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._began = time.monotonic()
        self._first_fault: int | None = None

    def from_client(self, text: str) -> None:
        self._add("client", text)

    def to_client(self, frame: Frame) -> None:
        self._add("server", _summary(frame) if frame["type"] == "update" else json.dumps(frame))

    def remark(self, text: str) -> None:
        self._add("", f"({text})")

    def fault(self, text: str) -> None:
        if self._first_fault is None:
            self._first_fault = len(self._lines)
        self._add("FAULT", text)

    def excerpt(self) -> list[str]:
        """The lines around the first fault, and the last ones."""
        count = len(self._lines)
        wanted = set(range(count - _AT_THE_END, count))
        if (fault := self._first_fault) is not None:
            wanted.update(range(fault - _BEFORE_THE_FAULT, fault + _FROM_THE_FAULT))
        shown = []
        for place in sorted(wanted.intersection(range(count))):
            if place and place - 1 not in wanted:
                shown.append("...")
            shown.append(self._lines[place])
        return shown

    def _add(self, speaker: str, text: str) -> None:
        self._lines.append(f"{time.monotonic() - self._began:6.2f}s {speaker:6} {one_line(text)}")


def one_line(text: str) -> str:
    """Cut to a line, with nothing in it that could drive a terminal."""
    inert = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_WIDTH].expandtabs(4))
    return inert if len(text) <= _WIDTH else f"{inert}..."


def _summary(update: Frame) -> str:
    view, parts = update["view"], [f"update seq={update['seq']}"]
    if update["resync"]:
        parts.append("resync")
    if view.get("status", "playing") != "playing":
        parts.append(f"status={view['status']}")
    if turn := view.get("turn"):
        parts.append(f"turn={turn['number']}")
    if update["you"] and (legal := update["you"]["legal"]):
        parts.append(f"legal={','.join(legal)}")
    if update["events"]:
        parts.append(f"events={','.join(event['type'] for event in update['events'])}")
    return " ".join(parts)
