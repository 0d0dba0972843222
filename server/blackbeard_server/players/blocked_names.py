"""Words that no guest's name may hold."""

import unicodedata
from pathlib import Path

from blackbeard_server.support.failure import Failure

_BLANK_LETTERS = "\u115f\u1160\u2800"


class BlockedNames:
    def __init__(self, file: Path | None) -> None:
        try:
            lines = file.read_text("utf-8-sig").splitlines() if file else []
        except (OSError, UnicodeError) as error:
            raise Failure(f"BLACKBEARD_BLOCKED_NAMES_FILE cannot be read: {error}.") from None
        self._words = set(map(_plain, lines)) - {""}
        self._lengths = set(map(len, self._words))

    def blocks(self, name: str) -> bool:
        """Its cost follows the name's length, and not the list's."""
        plain = _plain(name) if self._words else ""
        return any(
            plain[start : start + length] in self._words
            for length in self._lengths
            for start in range(len(plain) - length + 1)
        )


def _plain(text: str) -> str:
    """Without letter case, accents, styled letters or anything invisible."""
    seen = (
        character
        for character in unicodedata.normalize("NFKD", text).casefold()
        if unicodedata.category(character) not in ("Mn", "Cf") and character not in _BLANK_LETTERS
    )
    return " ".join("".join(seen).split())
