"""What an app asks first, the links that lead to it, and the settings for those."""

import json
import re

import pytest

from blackbeard_server.process.configuration import read_settings
from blackbeard_server.support.client_versions import unmet_minimum
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.version import VERSION


async def test_a_plain_server_says_that_it_has_no_push_and_no_sign_in(server, connect, clock):
    before, welcome = clock.now(), (await connect(server)).welcome
    assert before - 1000 <= welcome["now"] <= clock.now() + 1000
    assert not {"push", "sign_in"} & set(welcome["features"])
    assert (await server.get("/v1/server")).json() == {
        "version": VERSION,
        "features": welcome["features"],
        "push": {"services": [], "vapid_public_key": None},
        "sign_in": [],
    }


async def test_an_old_app_is_told_to_upgrade(start_node, connect):
    node = await start_node(min_clients="ios/1.10, android/2")
    wire = await connect(node, hello=False)
    assert await wire.refused("hello", protocol=1, client="ios/1.9") == "upgrade_required"
    await connect(node, client="ios/1.10")
    await connect(node)


@pytest.mark.parametrize(
    ("client", "unmet"),
    [(old, True) for old in ("ios/1.9.9", "iOS/1", " ios / v1.4.0-beta (7)", "ios/0")]
    + [(new, False) for new in ("ios/1.10", "ios/1.10.1", "ios/2", "web/1", "ios", "ios/dev", "")],
)
def test_versions_compare_as_dotted_numbers(client, unmet):
    assert bool(unmet_minimum(client, ["android/2", "ios/1.10.0"])) == unmet


async def test_a_tables_link_has_a_preview_however_it_was_pasted(start_node):
    node = await start_node(public_url="https://cards.test/play")
    for path in ("K7QF2M9XTB", "k7qf2-m9xtb).", "K7QF2M9XTB/", "K7QF2M9XTB%22%3E?from=chat"):
        page = await node.get(f"/t/{path}")
        tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))
        assert tags["title"] == "Blackbeard: table K7QF2M9XTB"
        [onward] = re.findall(r'<a href="([^"]*)"', page.text)
        assert page.url.join(onward) == f"{node.http}/#table=K7QF2M9XTB"
    picture = await node.get(tags["image"].removeprefix("https://cards.test/play"))
    assert picture.headers["content-type"] == "image/png"
    assert (await node.get("/t/...")).status_code == 404


async def test_the_well_known_folder_is_served_and_nothing_beside_it(server, start_node, tmp_path):
    (folder := tmp_path / "known").mkdir()
    names = "apple-app-site-association", "assetlinks.json"
    for path in (*(folder / name for name in names), folder / ".hidden", tmp_path / "beside"):
        path.write_text("{}")
    node = await start_node(well_known_dir=folder)

    for name in names:
        response = await node.get(f"/.well-known/{name}")
        assert (response.text, response.headers["content-type"]) == ("{}", "application/json")
    for path in ("", "none", ".hidden", "%2e%2e/beside", f"{tmp_path}/beside", "a%00", "a" * 999):
        assert (await node.get(f"/.well-known/{path}")).status_code == 404, path
    assert (await server.get("/.well-known/assetlinks.json")).status_code == 404


def providers(*changes):
    plain = {"name": "a", "issuer": "https://id.test", "client_ids": ["x"]}
    return json.dumps([plain | change for change in changes])


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("MIN_CLIENTS", "ios", "like ios/1.10"),
        ("SIGN_IN", "[{name: a}]", "JSON"),
        (
            "SIGN_IN",
            providers({}, {"issuer": "http://id.test"}),
            "provider 2: `issuer`: must start",
        ),
        ("SIGN_IN", providers({"client_id": "x"}), "`client_id`"),
        ("SIGN_IN", providers({"client_ids": []}), "needs a client id"),
        ("SIGN_IN", providers({}, {"name": "A"}), "same name"),
        ("PUSH_CONTACT", "ops@cards.test", "mailto:"),
        ("PUSH_HOSTS", "*", "each must be like"),
        ("PUSH_HOSTS", "http://push.test", "https://"),
        ("WELL_KNOWN_DIR", "/no/such/folder", "directory"),
    ],
)
def test_a_bad_setting_is_named_with_its_cause(name, value, cause, monkeypatch):
    monkeypatch.setenv(f"BLACKBEARD_{name}", value)
    with pytest.raises(Failure, match=f"BLACKBEARD_{name} is not valid.*{re.escape(cause)}"):
        read_settings()
