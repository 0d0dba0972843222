"""Sign-in and push devices, against stand-ins for the provider and for Firebase."""

import json

import pytest

from tests.apps.stand_ins import NONCE, Firebase, Provider
from tests.clients.scenarios.remote import fails


@pytest.fixture
async def provider(clock):
    async with Provider(clock) as provider:
        yield provider


@pytest.fixture
async def server(start_node, provider, tmp_path):
    async with Firebase() as firebase:
        account = firebase.write_account(tmp_path / "account.json")
        yield await start_node(
            sign_in=json.dumps([provider.setting()]), fcm_credentials_file=account
        )


@pytest.fixture
def proof(provider):
    return {"provider": "tavern", "id_token": provider.token(), "nonce": NONCE}


async def test_a_guest_links_an_identity_and_another_becomes_them(app, server, connect, proof):
    table = await app.create_table(seats=4)
    assert (await app.call("me.sign_in", **proof))["player"] == app.player
    assert (await app.me())["sign_ins"] == ["tavern"]
    await app.open(token=(await connect(server, name="Mary")).token)

    assert (await app.call("me.sign_in", **proof))["player"] == app.player

    await app.watch(table=table)
    assert (await app.table(table=table))["you"]["seat"] == 0
    assert await app.open() == app.player
    await app.call("me.unlink", "tavern")
    assert (await app.me())["sign_ins"] == []


async def test_signing_in_needs_no_client(device, proxy, proof):
    signed_in = await device.sign_in_anew(url=proxy.url, **proof)
    assert await device.open() == signed_in["player"]


async def test_a_refused_proof_costs_the_guest_nothing(app, proof):
    with fails("invalid_token"):
        await app.call("me.sign_in", **proof | {"nonce": "another"})
    await app.create_table(seats=4)
    assert (await app.me())["player"] == await app.open() == app.player


async def test_a_device_is_added_listed_and_removed(app):
    assert (await app.call("server_info"))["push"]["services"] == ["fcm"]
    await app.call("me.add_device", "phone", service="fcm", token="from-firebase", locale="de")
    assert await app.call("me.devices") == [{"id": "phone", "service": "fcm", "locale": "de"}]
    await app.call("me.remove_device", "phone")
    assert await app.call("me.devices") == []
