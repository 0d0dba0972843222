"""Reads the settings from flags and the environment, and says which one is wrong."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import structlog
from dotenv.parser import parse_stream
from pydantic import ValidationError

from blackbeard_server.support.failure import Failure
from blackbeard_server.support.settings import Settings

log = structlog.get_logger(__name__)

PREFIX = "BLACKBEARD_"
# What our clients read, and what Kubernetes sets for any Service whose name starts with ours.
_NOT_FOR_US = re.compile(r"URL|TABLE|(\w+_)?(SERVICE_(HOST|PORT\w*)|PORT_\d+_(TCP|UDP)\w*)")


def load_env_file(path: str) -> None:
    """Adds the file's variables to the environment, where one that is already set wins."""
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except OSError as error:
        raise Failure(f"Cannot read --env-file {path!r}: {error.strerror}.") from None
    except UnicodeError:
        raise Failure(f"Cannot read --env-file {path!r}: save it as UTF-8.") from None
    for line in lines:
        text = line.original.string
        if line.error or "\0" in text or (line.key and (line.value is None or "=" in line.key)):
            number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
            raise Failure(f"Line {number} of {path!r} is not like NAME=value.")
    for name, value in {line.key: line.value for line in lines}.items():
        if name and value and not os.environ.get(name):
            os.environ[name] = value


def read_settings(**flags: Any) -> Settings:
    """A flag that is not None wins over its variable."""
    given = {name: value for name, value in flags.items() if value is not None}

    def source(setting: str) -> str:
        return "--" + setting.replace("_", "-") if setting in given else PREFIX + setting.upper()

    for setting, value in given.items():
        # Most likely a shell variable that was not set. Falling back would hide that.
        if isinstance(value, str) and not value.strip():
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


def check_ignored(settings: Settings, env_file: str | None) -> None:
    """Warns of what looks like a setting but is none, or stops if games would go astray."""
    if env_file is None and Path(".env").is_file():
        log.warning("env_file_ignored", advice="Pass --env-file .env to read it.")
    known = [name.upper() for name in Settings.model_fields]
    for variable, value in os.environ.items():
        name = variable.upper().removeprefix(PREFIX)
        if not (variable.upper().startswith(PREFIX) and value) or name in known:
            continue
        if _NOT_FOR_US.fullmatch(name) or (name.endswith("_PORT") and value.startswith("tcp://")):
            continue
        if name.startswith(("REDIS", "VALKEY")) and not (settings.redis_url or settings.data_dir):
            raise Failure(
                f"{variable} is not a setting, so games would go to the embedded store. "
                f"Set {PREFIX}REDIS_URL, like redis://HOST:6379, or unset it."
            )
        meant = next((PREFIX + near for near in get_close_matches(name, known, 1, 0.75)), None)
        log.warning("unknown_setting", variable=variable, did_you_mean=meant)
