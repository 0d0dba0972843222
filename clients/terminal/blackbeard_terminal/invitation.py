"""Asking others to a table, and reading what they send."""

import re

from textual.content import Content

from blackbeard_client._address import Address, read_link

_LOOPBACK_ADVICE = """
That address reaches only this machine. To let friends on your network in,
play on a server started with: blackbeard serve --host 0.0.0.0"""


def invitation(address: Address, code: str) -> Content:
    lines = [
        Content.assemble("Invite friends with the code ", (code, "bold $accent")),
        Content(f"{address.http}/t/{code}"),
        Content(f"blackbeard play {address.http} --join {code}"),
    ]
    if address.loopback:
        lines.append(Content.styled(_LOOPBACK_ADVICE, "$text-muted"))
    return Content("\n").join(lines)


def code_in_link(link: str) -> str | None:
    found = re.search(r"(?:[#&]table=|/t/(?=[\w-]+/?(?:[^\w/-]|$)))(\w{5}-\w{5}|\w+)", link)
    return found[1].replace("-", "") if found else None


def server_in_link(link: str) -> str:
    """Any other address stays as it is."""
    return found[0] if (found := read_link(link if "://" in link else f"http://{link}")) else link


def token_in_link(link: str) -> str | None:
    """A lobby's link to a reserved seat has one."""
    found = re.search(r"[#&]token=([\w.-]+)", link)
    return found[1] if found else None


def read_code(text: str) -> str:
    """From a link, or from a code that was written down in groups."""
    return code_in_link(text) or re.sub(r"[\s-]", "", text)
