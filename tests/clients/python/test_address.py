"""The way to a server: the socket and the HTTP routes must both find it."""

import asyncio
import os
import ssl
from contextlib import asynccontextmanager, suppress

import certifi
import pytest
import trustme

from blackbeard_client import Client, _address, errors
from blackbeard_client._address import Address
from tests.clients.python.proxy import pipe


@pytest.mark.parametrize(
    ("url", "websocket"),
    [
        ("http://cards.test:81/", "ws://cards.test:81/ws"),
        (" cards.test:81 ", "ws://cards.test:81/ws"),
        ("wss://cards.test/ws", "wss://cards.test/ws"),
        ("HTTPS://cards.test/games/#anything", "wss://cards.test/games/ws"),
    ],
)
def test_any_of_a_servers_urls_will_do(url, websocket):
    assert Address.parse(url).websocket == websocket


@pytest.mark.parametrize("url", ["", "ftp://cards.test", "http://", "cards.test:port", "http://[x"])
def test_what_is_no_address_is_refused_at_once(url):
    with pytest.raises(errors.ConnectionFailed, match="not a server's address"):
        Client(url)


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    _address.trust.cache_clear()
    yield
    _address.trust.cache_clear()


@asynccontextmanager
async def relay(server, socks=False, tls=None):
    """Passes every connection to the server. Gives its own address, and each one's first line."""
    lines = []

    async def serve(reader, writer):
        with suppress(asyncio.CancelledError):
            if socks:
                await reader.readexactly(3)  # Version 5, with no password.
                writer.write(b"\5\0")
                await reader.readexactly(10)  # An IPv4 address to connect to.
                writer.write(b"\5\0\0\1" + bytes(6))
            lines.append(line := await reader.readline())
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
            far_writer.write(line)
            await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls) as listener:
        yield f"127.0.0.1:{listener.sockets[0].getsockname()[1]}", lines


async def use_both_halves(url):
    async with Client(url, timeout=60) as client:
        table = await client.create_table()
        assert (await client.snapshot(table.id)).view.status == "waiting"


@pytest.mark.parametrize("variables", [["ALL_PROXY"], ["http_proxy", "https_proxy"]])
async def test_both_halves_go_through_a_socks_proxy(server, monkeypatch, variables):
    async with relay(server, socks=True) as (proxy, lines):
        for name in variables:
            monkeypatch.setenv(name, f"socks5://{proxy}")
        await use_both_halves(server.http)
        assert lines == [], "a proxy cannot reach this machine's loopback"

        monkeypatch.setattr(_address, "_LOOPBACK", ())
        await use_both_halves(server.http)
        assert [line[:7] for line in lines] == [b"GET /ws", b"GET /v1"]

        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        await use_both_halves(server.http)
        assert len(lines) == 2


async def test_a_proxy_of_no_known_kind_is_named_as_the_cause(server, monkeypatch):
    monkeypatch.setattr(_address, "_LOOPBACK", ())
    monkeypatch.setenv("ALL_PROXY", f"gopher://127.0.0.1:{server.port}")
    for half in (use_both_halves(server.http), Client(server.http).snapshot("ANY")):
        with pytest.raises(errors.ConnectionFailed, match="proxy"):
            await half


@pytest.fixture
async def secure(server, tmp_path):
    """The server's https address, and the file of the authority behind it."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    async with relay(server, tls=tls) as (address, _):
        yield f"https://{address}", str(tmp_path / "authority.pem")


@pytest.mark.parametrize("store", ["the environment's", "certifi's", "the system's"])
async def test_both_halves_trust_an_authority_in_any_store(secure, monkeypatch, store):
    url, authority = secure
    if store == "the environment's":
        monkeypatch.setenv("SSL_CERT_FILE", authority)
    elif store == "certifi's":
        monkeypatch.setattr(certifi, "where", lambda: authority)
    else:
        monkeypatch.setattr(
            ssl.SSLContext, "load_default_certs", lambda tls: tls.load_verify_locations(authority)
        )
    await use_both_halves(url)


async def test_neither_half_trusts_an_unknown_authority(secure):
    url, _ = secure
    for half in (use_both_halves(url), Client.recover(url, "ANY")):
        with pytest.raises(errors.ConnectionFailed, match="CERTIFICATE_VERIFY_FAILED"):
            await half
