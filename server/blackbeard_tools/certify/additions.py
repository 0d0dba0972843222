"""What a later server may add to version 1. These go on for the whole game."""

from typing import Any

from blackbeard_tools.certify.faults import Fault
from blackbeard_tools.certify.link import Link, Request
from blackbeard_tools.certify.transcript import Frame

_WEATHER = {"wind": "north", "knots": [12, 14.5], "storm": None}


class Addition(Fault):
    what: str
    _announced = False

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        if not self._announced:
            self._announced = True
            link.transcript.fault(f"from here on, {self.what}")
        await self.add(link, frame)
        return True

    async def add(self, link: Link, frame: Frame) -> None:
        raise NotImplementedError


class UnknownFields(Addition):
    what = "every object has a field `weather`"

    async def add(self, link: Link, frame: Frame) -> None:
        for found in _objects(frame):
            found["weather"] = _WEATHER


class UnknownEvents(Addition):
    what = "`events` begins with a `weather_changed`"

    async def add(self, link: Link, frame: Frame) -> None:
        if frame["type"] == "update" and not frame["resync"]:
            frame["events"].insert(0, {"type": "weather_changed", "weather": _WEATHER})


class UnknownMessages(Addition):
    what = "a `forecast` comes before every frame"

    async def add(self, link: Link, frame: Frame) -> None:
        await link.to_client({"type": "forecast", "weather": _WEATHER})


class UnknownValues(Addition):
    what = "`features`, `status`, `bot`, `by`, `nation`, `reason` and options have new values"

    _NEW = (
        ("bot", "legendary"),
        ("by", "parrot"),
        ("nation", "dutch"),
        ("reason", "sunset"),
        ("joker_then_pirate", "parley"),
    )

    async def add(self, link: Link, frame: Frame) -> None:
        for found in _objects(frame):
            found.update({field: value for field, value in self._NEW if found.get(field)})
        if frame["type"] == "welcome":
            frame["features"].append("weather")
        elif frame["type"] == "update" and link.turn >= 0:
            # Never at the client's own turn: an unknown status is no promise that it may play.
            frame["view"]["status"] = "playing" if link.legal else "becalmed"


def _objects(value: Any) -> list[Frame]:
    """Every JSON object in a value, itself included."""
    if isinstance(value, dict):
        return [value, *_objects(list(value.values()))]
    return [found for item in value for found in _objects(item)] if isinstance(value, list) else []
