import asyncio
import hmac
import json
from hashlib import sha256

import jwt
import pytest
from cryptography.hazmat.primitives import serialization as pem

from blackbeard_server.players.sign_in.id_tokens import check_claims
from blackbeard_server.store.redis import keys
from blackbeard_server.support.providers import GOOGLE, Provider
from tests.apps.stand_ins import NONCE, b64, rsa_key
from tests.lobbies.desk import Desk
from tests.players.app import App, erasures_done, everything_in, play_solo

YEAR = 365 * 86400


@pytest.fixture
async def server(start_node, provider):
    return await start_node(sign_in=json.dumps([provider.setting()]))


async def sign_in(node, id_token, bearer=None, **fields):
    body = {"provider": "tavern", "id_token": id_token, "nonce": NONCE} | fields
    headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
    return await node.request("POST", "/v1/sign-in", json=body, headers=headers)


async def who(node, id_token, bearer=None):
    response = await sign_in(node, id_token, bearer)
    assert response.status_code == 200, response.text
    return response.json()["player"]["id"]


def refusal(response):
    return response.status_code, response.json()["code"]


def profile_key(player_id):
    return keys.key(keys.partition_of(player_id), f"profile:{player_id}")


async def test_a_new_phone_finds_the_guest_with_their_games_and_seats(
    server, start_node, provider, connect, redis
):
    anne = await connect(server, name="Anne")
    played, waiting = await play_solo(anne), await anne.ok("create_table", seats=3)
    assert await who(server, provider.token(), anne.token) == anne.id
    assert "sign_in" in anne.welcome["features"]

    rekeyed = await start_node(sign_in=[provider.setting()], secret="another " * 5)
    stranger = await connect(rekeyed)
    for bearer in (None, stranger.token):
        answer = (await sign_in(rekeyed, provider.token(aud="android"), bearer)).json()
        assert (answer["player"]["id"], answer["player"]["name"]) == (anne.id, "Anne")
    app = App(rekeyed, answer["token"])
    assert {table["table"] for table in await app.tables()} == {played, waiting}
    assert (
        (await app.get("/me"))["sign_ins"]
        == (await app.get("/me/export"))["sign_ins"]
        == ["tavern"]
    )
    assert redis.call("TTL", profile_key(anne.id)) > 3 * YEAR - 600
    assert "subject-anne" not in everything_in(redis)
    assert "mail.test" not in everything_in(redis)


async def test_devices_that_sign_in_at_once_get_one_player(
    server, start_node, provider, connect, redis
):
    nodes = [server, await start_node(sign_in=[provider.setting()])] * 3
    for node in nodes[:2]:
        await sign_in(node, provider.token(aud="nobody"))  # Both have the keys before the race.
    [first] = set(await asyncio.gather(*(who(node, provider.token()) for node in nodes)))
    assert redis.call("KEYS", "*:profile:*") == [profile_key(first)]

    guests, token = [await connect(node) for node in nodes], provider.token(sub="mary")
    [second] = set(await asyncio.gather(*(who(server, token, guest.token) for guest in guests)))
    for guest in guests:
        linked = (await App(server, guest.token).get("/me"))["sign_ins"]
        assert linked == (["tavern"] if guest.id == second else [])


async def test_a_player_has_one_identity_for_each_provider(server, provider, connect, redis):
    anne = await connect(server)
    await who(server, provider.token(), anne.token)
    other = provider.token(sub="other")
    assert refusal(await sign_in(server, other, anne.token)) == (409, "key_reused")

    for _ in range(2):
        await App(server, anne.token).ok("DELETE", "/me/sign-ins/tavern")
    assert not redis.call("KEYS", "*:identities")
    assert redis.call("TTL", profile_key(anne.id)) <= YEAR
    assert await who(server, other, anne.token) == anne.id
    assert await who(server, provider.token()) != anne.id


@pytest.mark.parametrize("how", ["sign-out", "erasure", "adoption", "an older node's sign-out"])
async def test_whatever_voids_the_tokens_unlinks(how, server, provider, connect, redis, clock):
    anne = await connect(server)
    await who(server, provider.token(), anne.token)
    if how == "sign-out":
        await App(server, anne.token).ok("POST", "/me/sign-out")
    elif how == "erasure":
        await App(server, anne.token).ok("DELETE", "/me")
        await erasures_done(redis, clock)
    elif how == "adoption":
        await (await Desk.add(server)).token("Anne", adopt=anne.token)
    else:
        redis.call("HINCRBY", profile_key(anne.id), "generation", 1)

    if how in ("sign-out", "erasure"):
        assert "tavern" not in everything_in(redis)
        assert not redis.call("KEYS", "*:identities")
    assert await who(server, provider.token()) != anne.id


async def test_the_entry_of_an_expired_profile_is_tidied_away(server, provider, redis, monkeypatch):
    gone = await who(server, provider.token())
    [key] = redis.call("KEYS", "*:identities")
    monkeypatch.setattr("random.randrange", lambda _: int(key.split("{")[1].split("}")[0]))
    await server.parts.players.sign_ins.tidy()
    assert redis.call("EXISTS", key)
    redis.call("DEL", profile_key(gone))
    await server.parts.players.sign_ins.tidy()
    assert not redis.call("EXISTS", key)


async def test_a_ban_holds(server, provider):
    anne = await who(server, provider.token())
    await server.parts.players.accounts.ban(anne, None, void_tokens=False)
    assert refusal(await sign_in(server, provider.token())) == (403, "banned")
    await server.parts.players.accounts.unban(anne)
    assert await who(server, provider.token()) == anne


async def test_each_fault_in_the_id_token_is_refused_and_named(server, provider, clock, redis):
    now = clock.now() // 1000
    provider.more_keys = [{"kty": "oct", "kid": "shared", "k": b64(b"s" * 32), "alg": "HS256"}]
    public = rsa_key("first").public_key()
    public = public.public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)

    def by_hand(header, secret=None):
        signed = ".".join(b64(json.dumps(part).encode()) for part in (header, provider.claims()))
        return f"{signed}.{b64(hmac.digest(secret, signed.encode(), 'sha256')) if secret else ''}"

    faults = [
        (provider.token(aud="another-app"), "client_ids"),
        (provider.token(aud=None), "client_ids"),
        (provider.token(aud=["ios", "other"], azp="other"), "another client"),
        (provider.token(iss="https://other.test"), "issued by"),
        (provider.token(exp=now - 31), "expired"),
        (provider.token(exp=float("nan")), "expired"),
        (provider.token(exp=None), "no `exp`"),
        (provider.token(nbf=now + 600), "not valid yet"),
        (provider.token(nonce=NONCE), "nonce"),
        (provider.token(nonce=None), "nonce"),
        (provider.token(sub=None), "no `sub`"),
        (by_hand({"alg": "none", "kid": "first"}), "provider's keys"),
        (by_hand({"alg": "none"}), "provider's keys"),
        (by_hand({"alg": "HS256", "kid": "first"}, public), "provider's keys"),
        (by_hand({"alg": "HS256", "kid": "shared"}, b"s" * 32), "provider's keys"),
        (jwt.encode(provider.claims(), rsa_key("second"), "RS256", {"kid": "first"}), "keys"),
        (by_hand({"alg": ["RS256"], "kid": "first"}), "ID token"),
        (by_hand({"alg": "RS256", "kid": ["first"]}), "JSON Web Token"),
        ("ä.b.c", "JSON Web Token"),
    ]
    for token, cause in faults:
        response = await sign_in(server, token)
        assert refusal(response) == (401, "invalid_token"), cause
        assert cause in response.json()["message"]
    assert not redis.call("KEYS", "*:profile:*")
    assert await who(server, f" {provider.token(azp='the-android-app')}\n")


def test_google_may_leave_the_scheme_out_of_its_issuer():
    google = Provider(name="google", issuer=GOOGLE, client_ids=["web"])
    claims = {"aud": "web", "exp": 60, "sub": "1", "nonce": sha256(b"n").hexdigest()}
    for issuer in ("accounts.google.com", GOOGLE):
        assert check_claims(claims | {"iss": issuer}, "n", google, now=0) == "1"


async def test_a_faulty_bearer_links_nothing(server, provider, connect, clock, redis):
    user = (await (await Desk.add(server)).token("Anne"))["token"]
    tokens = server.parts.players.tokens
    expired = tokens.issue(tokens.read((await connect(server)).token), seconds=-1)
    for bearer in ("nonsense", user, expired):
        assert refusal(await sign_in(server, provider.token(), bearer)) == (401, "invalid_token")
    assert not redis.call("KEYS", "*:identities")
    assert refusal(await sign_in(server, provider.token(), provider="inn"))[0] == 400


async def test_with_guests_off_nobody_signs_in(start_node, provider):
    node = await start_node(sign_in=[provider.setting()], guests=False)
    response = await sign_in(node, provider.token())
    assert (*refusal(response), response.json()["reason"]) == (403, "forbidden", "no_guests")


async def test_a_rotated_key_is_fetched_but_not_at_a_callers_rate(server, provider, clock):
    anne, old = await who(server, provider.token()), provider.token()
    provider.key_id = "second"
    assert await who(server, provider.token()) == anne

    began = clock.now()
    for _ in range(20):
        assert refusal(await sign_in(server, old)) == (401, "invalid_token")
    assert provider.fetches <= 6 + (clock.now() - began) // 5000


async def test_a_provider_whose_keys_are_garbled_counts_as_down(server, provider):
    provider.more_keys = [None]
    assert refusal(await sign_in(server, provider.token())) == (503, "unavailable")


async def test_a_provider_that_is_down_is_not_the_players_fault(server, provider, clock):
    provider.down = True
    response = await sign_in(server, provider.token())
    assert (*refusal(response), response.headers["retry-after"]) == (503, "unavailable", "5")
    provider.down = False
    anne = await who(server, provider.token())

    provider.down = True
    clock.advance(seconds=2 * 3600)
    assert await who(server, provider.token()) == anne
    assert refusal(await sign_in(server, provider.token("new"))) == (503, "unavailable")


async def test_a_page_is_told_how_to_sign_in_and_may_connect_there(start_node, provider):
    node = await start_node(
        sign_in=[provider.setting(web_client_id="web"), provider.setting("app")]
    )
    elsewhere = provider.origin.replace("127.0.0.1", "localhost")

    assert (await node.get("/v1/server")).json()["sign_in"] == [
        {"name": "tavern", "issuer": provider.origin, "web_client_id": "web"},
        {"name": "app", "issuer": provider.origin, "web_client_id": None},
    ]
    assert (await node.get("/v1/sign-in/tavern")).json() == {
        "client_id": "web",
        "authorization_endpoint": f"{provider.origin}/auth",
        "response_type": "code",
        "scope": "openid",
        "token_endpoint": f"{elsewhere}/token",
    }
    assert (await node.get("/v1/sign-in/app")).status_code == 404
    policy = (await node.get("/")).headers["content-security-policy"].split("; ")
    assert f"connect-src 'self' {provider.origin} {elsewhere}" in policy
    assert await who(node, provider.token(aud="web"))
    preflight = await node.request("OPTIONS", "/v1/sign-in")
    assert "Authorization" in preflight.headers["access-control-allow-headers"]
