"""Words that no guest's name may hold."""

import unicodedata
from pathlib import Path

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from blackbeard_server.support.failure import Failure

_BLANK_LETTERS = "\u115f\u1160\u2800"


class BlockedNames:
    def __init__(self, file: Path | None) -> None:
        try:
            lines = file.read_text("utf-8-sig").splitlines() if file else []
        except (OSError, UnicodeError) as error:
            raise Failure(f"BLACKBEARD_BLOCKED_NAMES_FILE cannot be read: {error}.") from None
        self._words = {"".join(map(_lookalike, _plain(line).casefold())) for line in lines} - {""}
        self._starts = {word[:end] for word in self._words for end in range(len(word))}

    def blocks(self, name: str) -> bool:
        """Its cost follows the name's length, and not the list's."""
        begun: set[str] = set()
        for character in _plain(name) if self._words else "":
            # A capital and its small letter may look like different ones: Greek nu is N or v.
            for_case = map(_lookalike, character.casefold())
            readings = {"".join(for_case), _lookalike(character).casefold()}
            begun = {start + reading for start in (*begun, "") for reading in readings}
            if begun & self._words:
                return True
            begun &= self._starts
        return False


def _lookalike(character: str) -> str:
    """The Latin letter that Unicode's table of confusables gives for another script's."""
    alike = () if character.isascii() else confusables_data.get(character, ())
    latin = (each["c"] for each in alike if each["c"].isascii() and each["c"].isalpha())
    return str(min(latin, key=len, default=character)).casefold()


def _plain(text: str) -> str:
    """Without accents, styled letters or anything invisible."""
    seen = (
        character
        for character in unicodedata.normalize("NFKD", text)
        if unicodedata.category(character) not in ("Mn", "Cf") and character not in _BLANK_LETTERS
    )
    return " ".join("".join(seen).split())
