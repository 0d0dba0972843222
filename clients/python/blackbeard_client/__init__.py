"""Play Blackbeard from Python. Start with `Client`; each refusal has a class in `errors`."""

from blackbeard_client._address import read_link
from blackbeard_client.client import Client
from blackbeard_client.errors import BlackbeardError, Refused
from blackbeard_client.paged import Paged
from blackbeard_client.table import Bot, Table
from blackbeard_protocol.cards import Card
from blackbeard_protocol.replies import Inbox, Update
from blackbeard_protocol.view import View, You

__all__ = [
    "BlackbeardError",
    "Bot",
    "Card",
    "Client",
    "Inbox",
    "Paged",
    "Refused",
    "Table",
    "Update",
    "View",
    "You",
    "read_link",
]
