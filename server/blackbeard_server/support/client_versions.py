"""Clients' names and versions, as in `ios/1.4.0`."""

import re

_CLIENT = re.compile(r"\s*([^/]+?)\s*/\s*v?([0-9]+(?:\.[0-9]+)*)", re.IGNORECASE)


def minimums(given: list[str]) -> list[str]:
    if not all(map(_CLIENT.fullmatch, given)):
        raise ValueError("each must be a name and a version, like ios/1.10")
    return given


def unmet_minimum(client: str, minimums: list[str]) -> str | None:
    """The minimum that this client is older than. What follows its numbers is ignored."""
    if own := _CLIENT.match(client):
        for least in filter(None, map(_CLIENT.match, minimums)):
            if own[1].casefold() == least[1].casefold() and _numbers(own[2]) < _numbers(least[2]):
                return least[0]
    return None


def _numbers(version: str) -> list[int]:
    numbers = [int(part) for part in version.split(".")]
    while numbers and numbers[-1] == 0:  # So that 1.10 is not older than 1.10.0.
        numbers.pop()
    return numbers
