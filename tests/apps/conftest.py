import pytest

from tests.apps.stand_ins import Firebase, Provider, PushService


@pytest.fixture
async def provider(clock):
    async with Provider(clock) as provider:
        yield provider


@pytest.fixture
async def relay():
    """A browser's push service."""
    async with PushService() as service:
        yield service


@pytest.fixture
async def firebase():
    async with Firebase() as service:
        yield service


@pytest.fixture
def pushing(relay, firebase, tmp_path):
    """The settings of a node with both services."""
    return {
        "push_contact": "mailto:ops@cards.test",
        "push_hosts": relay.origin,
        "fcm_credentials_file": firebase.write_account(tmp_path / "account.json"),
        "public_url": "https://cards.test",
    }
