"""Reads the settings from flags and the environment, and says which one is wrong."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from blackbeard_server.support.failure import Failure
from blackbeard_server.support.settings import Settings

PREFIX = "BLACKBEARD_"


def read_settings(**flags: Any) -> Settings:
    """A flag that is not None wins over its variable."""
    given = {name: value for name, value in flags.items() if value is not None}

    def source(setting: str) -> str:
        return "--" + setting.replace("_", "-") if setting in given else PREFIX + setting.upper()

    for setting, value in given.items():
        # Most likely a shell variable that was not set. Falling back would hide that.
        if value == "":
            raise Failure(f"{source(setting)} is empty: give it a value, or drop it.")
    try:
        settings = Settings(**given)
    except ValidationError as error:
        # The value is not shown, since it may be a secret.
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
        where = f"{source(str(fault['loc'][0]))} is not valid: " if fault["loc"] else ""
        raise Failure(f"{where}{reason}.") from None
    if settings.redis_url and settings.data_dir:
        raise Failure(
            f"{source('redis_url')} and {source('data_dir')} are both set, "
            "and games are kept in one place: drop one of them."
        )
    return settings


def misspelt_variables() -> Iterator[tuple[str, str]]:
    """Each variable that is nearly a setting's, with the one that was probably meant."""
    known = [name.upper() for name in Settings.model_fields]
    for variable in os.environ:
        name = variable.upper().removeprefix(PREFIX)
        if variable.upper().startswith(PREFIX) and name not in known:
            for meant in get_close_matches(name, known, n=1, cutoff=0.75):
                yield variable, PREFIX + meant
