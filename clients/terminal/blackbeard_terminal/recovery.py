"""Recovery codes, which carry a guest to another device."""

from typing import Any

from textual.app import App
from textual.content import Content

from blackbeard_client.client import Client
from blackbeard_client.errors import InvalidToken
from blackbeard_terminal import words
from blackbeard_terminal.dialogs import Choice, Question

_ABOUT = "A code makes you the same player on any device, with your\ngames and rating."


async def make_or_enter_code(app: App[Any], client: Client, url: str) -> str | None:
    """Gives the token of the player that this device is to become, if a code was entered."""
    profile = await client.me.profile()
    make = "Replace my code" if profile.has_recovery_code else "Make my code"
    ways = {"make": make, "enter": "Enter a code from another device"}
    way = await app.push_screen_wait(Choice("Recovery", ways, Content(_ABOUT)))
    if way == "make":
        await _show(app, await client.me.recovery_code())
    if way != "enter":
        return None
    has_played = profile.stats.games or client.unfinished_tables
    if has_played and not profile.has_recovery_code and not await _accepts_loss(app):
        return None
    hint = "Case, spaces and dashes do not matter."
    while code := await app.push_screen_wait(Question("Your recovery code", hint, 100)):
        try:
            return (await Client.recover(url, code)).token
        except InvalidToken:
            hint = "This server does not know that code. Check it; a newer one replaces it."
    return None


async def _show(app: App[Any], code: str) -> None:
    warning = "Write it down: it is not shown again.\nWhoever has it can play as you."
    text = Content.assemble((words.inert(code), "bold $accent"), f"\n\n{warning}")
    ways = {"copy": "Copy it", "done": "I have it"}
    # Not every terminal lets a program copy, so the code stays in sight.
    while await app.push_screen_wait(Choice("Your recovery code", ways, text)) == "copy":
        app.copy_to_clipboard(code)
        app.notify("Sent to your terminal's clipboard. Check that it arrived.")


async def _accepts_loss(app: App[Any]) -> bool:
    text = Content("You have games here and no code of your own.\nThis device would lose them.")
    ways = {"back": "Go back", "go": "Become the other player"}
    return await app.push_screen_wait(Choice("Leave this player behind?", ways, text)) == "go"
