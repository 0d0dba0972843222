"""The values in requests, read as real clients write them."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema

from blackbeard_protocol.cards import DECK, NATION
from blackbeard_protocol.errors import Reason, quoted

BotLevel = Literal["easy", "normal", "hard"]
EmoteName = Literal[
    "hello", "good_luck", "well_played", "thanks", "oops", "wow", "good_game", "arr"
]
JokerThenPirate = Literal["cannon_fire", "follow"]
NextLeader = Literal["blackbeard", "rotate"]

_NAME_LENGTH = 32
_TITLE_LENGTH = 80
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_CONTROL_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
# Letters, marks and signs that draw nothing: Unicode's default ignorables, and two blank symbols.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]"
)


class Fault(ValueError):
    """A validator's error that gives its refusal a `reason`."""

    def __init__(self, message: str, reason: Reason) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


def _no_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a whole number, not true or false")
    return value


def _card(text: str) -> str:
    card = text.strip().upper()
    if card not in NATION or not text.strip().isascii():
        raise ValueError(
            f"there is no card {quoted(text)}. A card is B, F, S or P and a rank from 1 to 15 "
            "(F and S have no 7), or J and 1 or 2"
        )
    return card


def _name(text: str, most: int = _NAME_LENGTH) -> str:
    name = text.strip()
    if not 1 <= len(name) <= most:
        message = f"must have 1 to {most} characters, and has {len(name)}"
        raise Fault(message, "name_too_long" if name else "name_invisible")
    for character in name:
        if (
            unicodedata.category(character) in _CONTROL_CATEGORIES
            or character in _DIRECTION_OVERRIDES
        ):
            raise Fault(
                f"must not hold a control character or direction override (U+{ord(character):04X})",
                "name_invisible",
            )
    if all(map(_is_invisible, name)):
        raise Fault("must have a visible character", "name_invisible")
    return name


def _is_invisible(character: str) -> bool:
    hidden = character.isspace() or unicodedata.category(character) == "Cf"
    return hidden or _BLANK.match(character) is not None


def table_id(text: str) -> str:
    """As people paste it: in any case, with spaces, dashes and what a chat app slips in."""
    if not (text.isascii() and text.isalnum()):
        text = "".join(c for c in text if not (_is_invisible(c) or _is_dash(c)))
        if not text:
            raise ValueError("must have a letter or a digit")
    return text.upper()


def _is_dash(character: str) -> bool:
    return unicodedata.category(character) == "Pd" or character == "\N{MINUS SIGN}"


def _request_id(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is int or (isinstance(value, str) and len(value) <= 64):
        return value
    raise ValueError("must be a string of up to 64 characters, or an integer")


WHOLE = BeforeValidator(_no_boolean)
"""Put after an integer's bounds: 4, 4.0 and "4" pass, and true does not."""

SeatCount = Annotated[int, Field(ge=3, le=6), WHOLE]
SeatNumber = Annotated[int, Field(ge=0, le=5), WHOLE]
Avatar = Annotated[int, Field(ge=0, le=255), WHOLE]
CardCode = Annotated[
    str, AfterValidator(_card), WithJsonSchema({"type": "string", "x-known-values": list(DECK)})
]
Name = Annotated[
    str,
    AfterValidator(_name),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": _NAME_LENGTH}),
]
Title = Annotated[
    str,
    AfterValidator(lambda text: _name(text, _TITLE_LENGTH)),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": _TITLE_LENGTH}),
]
TableId = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=64),
    AfterValidator(table_id),
]
PlayerId = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
Entropy = Annotated[str, StringConstraints(max_length=256)]
RequestId = Annotated[
    Annotated[str, StringConstraints(max_length=64)] | int, BeforeValidator(_request_id)
]
