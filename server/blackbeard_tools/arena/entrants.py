"""From a name on the command line to a bot."""

import asyncio
import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from blackbeard_protocol.view import View, You
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.support.failure import Failure

Entrant = Callable[[View, You, int], object]
"""Takes a seed as well. What it gives back is not trusted to be a card."""

_BUILT_IN: dict[str, Entrant] = {
    "random": lambda view, you, seed: Random(seed).choice(you.legal),
    **LEVELS,
}


@cache
def load(name: str) -> Entrant:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    function = _import(name)

    def entrant(view: View, you: You, seed: int) -> object:
        card = function(view, you)
        # The client library takes an async bot too.
        return _event_loop().run_until_complete(card) if inspect.isawaitable(card) else card

    return entrant


def _import(name: str) -> Any:
    source, _, attribute = name.rpartition(":")
    if not source or not attribute:
        raise Failure(f"there is no bot {name!r}: give {', '.join(_BUILT_IN)} or module:function")
    folder, module = Path(), source
    if source.endswith(".py"):
        if not Path(source).is_file():
            raise Failure(f"there is no file {source!r}")
        folder, module = Path(source).parent, Path(source).stem
    sys.path.insert(0, str(folder.resolve()))
    try:
        loaded = import_module(module)
    except (Exception, SystemExit) as error:
        raise Failure(f"cannot import {source!r}: {type(error).__name__}: {error}") from error
    if source.endswith(".py") and not Path(source).samefile(getattr(loaded, "__file__", folder)):
        raise Failure(f"a module named {module!r} is already loaded: rename {source!r}")
    function = getattr(loaded, attribute, None)
    if not callable(function):
        raise Failure(f"{source!r} has no function {attribute!r}")
    return function


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """One for all calls, as online, so that a bot can keep a connection between cards."""
    return asyncio.new_event_loop()
