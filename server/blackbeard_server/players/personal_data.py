"""What each package holds of a player. Whoever stores something adds it here."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from blackbeard_protocol.players import Export
from blackbeard_server.store.players.erasures import Erasure
from blackbeard_server.store.players.profiles import Profile


@dataclass(frozen=True)
class Holding:
    name: str
    export: Callable[[Profile], Awaitable[dict[str, Any]]] | None = None
    """Gives its own fields of `Export`."""
    erase: Callable[[Erasure], Awaitable[None]] | None = None
    """It runs more than once for each erasure, and again until it has succeeded."""


class PersonalData:
    def __init__(self) -> None:
        self._holdings: list[Holding] = []

    def add(self, holding: Holding) -> None:
        self._holdings.append(holding)

    async def export(self, profile: Profile) -> Export:
        fields: dict[str, Any] = {}
        for holding in self._holdings:
            if holding.export:
                fields |= await holding.export(profile)
        return Export(**fields)

    async def erase(self, erasure: Erasure) -> None:
        """One that fails stops no other. Its error is raised when all have run."""
        runs = [holding.erase(erasure) for holding in self._holdings if holding.erase]
        for outcome in await asyncio.gather(*runs, return_exceptions=True):
            if outcome is not None:
                raise outcome
