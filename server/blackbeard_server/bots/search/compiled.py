"""The compiler, and what Python's integers can do that its integers cannot."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.cgutils import false_bit
from numba.extending import intrinsic
from platformdirs import user_cache_path

from blackbeard_server.bots.bits import Cards

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba notices a change to a function's own file, but not to the files of those that it calls.
_sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
_cache = user_cache_path("blackbeard") / "search" / sha256(_sources).hexdigest()[:16]
numba.config.CACHE_DIR = str(_cache)  # type: ignore[attr-defined]
with suppress(OSError):
    _cache.mkdir(parents=True, exist_ok=True)


# These flags let a product with zero drop out. The others would round differently on each CPU.
_OPTIONS: dict[str, Any] = {"fastmath": {"nnan", "ninf", "nsz"}, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def cached(function: Function) -> Function:
    """For those that Python calls. On a read-only disk, each process compiles for itself."""
    cache = os.access(_cache, os.W_OK)
    return cast(Function, numba.njit(cache=cache, forceinline=True, **_OPTIONS)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Cards], int]:
    def typed(_: Any, cards: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, given: emit(builder, given[0])

    return cast(Callable[[Cards], int], intrinsic(typed))


size = _instruction(lambda builder, cards: builder.ctpop(cards))
_spare_bits = _instruction(lambda builder, cards: builder.ctlz(cards, false_bit))


@compiled
def highest(cards: Cards) -> Cards:
    return 1 << (63 - _spare_bits(cards)) if cards else 0


@compiled
def lowest(cards: Cards) -> Cards:
    return cards & -cards


@compiled
def bit_of(card: Cards) -> int:
    return size(card - 1)


@compiled
def rank_of(card: Cards) -> int:
    return (bit_of(card) + 2) >> 2


@compiled
def under(card: Cards) -> Cards:
    """The cards of a lower rank, less the Jokers. `card` is no Joker."""
    return (1 << (4 * rank_of(card) - 2)) - 4
