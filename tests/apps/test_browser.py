"""A real browser, and a real provider."""

import asyncio
from contextlib import asynccontextmanager
from hashlib import sha256
from pathlib import Path

import httpx
import pytest
from playwright.async_api import async_playwright

from tests.apps.stand_ins import NONCE, b64
from tests.harness import needs
from tests.harness.redis import free_port

POST = """async ([url, method, body, headers]) => {
  const options = { method, headers, body: body?.grant_type ? new URLSearchParams(body) : JSON.stringify(body) };
  const response = await fetch(url, options);
  return response.status === 204 ? null : response.json();
}"""  # noqa: E501


@asynccontextmanager
async def real_provider(port, redirect):
    words = Path(__file__).with_name("provider.js"), str(port), redirect
    node = await asyncio.create_subprocess_exec("node", *words, stdout=asyncio.subprocess.PIPE)
    try:
        async for line in node.stdout:
            if line == b"ready\n":
                break
        yield
    finally:
        node.kill()
        await node.wait()


@pytest.mark.needs("node", "browser")
async def test_a_page_follows_a_link_signs_in_with_no_secret_and_keeps_its_guest(
    start_node, connect
):
    own, other, verifier = free_port(), free_port(), "v" * 43
    home, issuer = f"http://127.0.0.1:{own}/", f"http://127.0.0.1:{other}"
    async with real_provider(other, home), async_playwright() as playwright:
        setting = {"name": "real", "issuer": issuer, "client_ids": [], "web_client_id": "web"}
        node = await start_node(port=own, sign_in=[setting])
        anne = await connect(node, name="Anne")
        table = await anne.ok("create_table", seats=3)
        browser = await playwright.chromium.launch(
            executable_path=needs.find("browser"), args=["--disable-gpu", "--no-proxy-server"]
        )
        page = await browser.new_page()
        page.set_default_timeout(60_000)

        await page.goto(f"{home}t/{table.lower()}", wait_until="commit")
        await page.wait_for_url(f"{home}#table={table}")
        await page.get_by_text("Anne").first.wait_for()

        how = (await node.get("/v1/sign-in/real")).json()
        client = {"client_id": how["client_id"], "redirect_uri": home}
        query = client | {name: how[name] for name in ("response_type", "scope")}
        query |= {"code_challenge": b64(sha256(verifier.encode()).digest())}
        query |= {"code_challenge_method": "S256", "nonce": sha256(NONCE.encode()).hexdigest()}
        arrival = await page.goto(str(httpx.URL(how["authorization_endpoint"], params=query)))
        grant = {"grant_type": "authorization_code", "code_verifier": verifier}
        grant |= client | {"code": httpx.URL(arrival.url).params["code"]}
        tokens = await page.evaluate(POST, [how["token_endpoint"], "POST", grant, {}])

        asked = {"provider": "real", "id_token": tokens["id_token"], "nonce": NONCE}
        bearer = {"Authorization": f"Bearer {anne.token}"}
        linked = await page.evaluate(POST, ["v1/sign-in", "POST", asked, bearer])
        again = await page.evaluate(POST, ["v1/sign-in", "POST", asked, {}])
        assert linked["player"]["id"] == again["player"]["id"] == anne.id

        await page.goto(f"{home}healthz")  # Where no client of ours puts a session of its own.
        assert await page.evaluate(POST, ["v1/session", "PUT", None, bearer]) is None
        resumed = await page.evaluate(POST, ["v1/session", "POST", None, {}])
        assert resumed["player"]["id"] == anne.id
