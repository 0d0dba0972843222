"""What a push says. It is made of these words and players' names alone, so it names no card."""

from collections.abc import Sequence

_ENGLISH = {
    "your_turn": ("Your turn", "Your game{company} is waiting for your card."),
    "started": ("The game has begun", "Your game{company} has begun."),
    "invited": ("An invitation", "{sender} invites you to a game."),
    "rematch": ("A rematch", "{sender} asks for a rematch."),
    "ended": ("The game is over", "Your game{company} is over. See how it ended."),
    "cancelled": ("The game is off", "Your game{company} was cancelled."),
    "test": ("A test", "Notifications reach this device."),
    "company": (" with ", " and "),
}
_GERMAN = {
    "your_turn": ("Du bist dran", "Dein Spiel{company} wartet auf deine Karte."),
    "started": ("Das Spiel hat begonnen", "Dein Spiel{company} hat begonnen."),
    "invited": ("Eine Einladung", "{sender} lädt dich zu einem Spiel ein."),
    "rematch": ("Eine Revanche", "{sender} möchte eine Revanche."),
    "ended": ("Das Spiel ist aus", "Dein Spiel{company} ist aus. Sieh dir das Ergebnis an."),
    "cancelled": ("Das Spiel fällt aus", "Dein Spiel{company} wurde abgesagt."),
    "test": ("Ein Test", "Mitteilungen erreichen dieses Gerät."),
    "company": (" mit ", " und "),
}


def text_of(
    subject: str, locale: str, others: Sequence[str] = (), sender: str = ""
) -> tuple[str, str]:
    """The title and the body."""
    is_german = locale[:2].lower() == "de" and not locale[2:3].isalpha()
    texts = _GERMAN if is_german else _ENGLISH
    (title, body), (with_, and_) = texts[subject], texts["company"]
    names = and_.join(filter(None, (", ".join(others[:-1]), *others[-1:])))
    return title, body.format(company=names and with_ + names, sender=sender)
