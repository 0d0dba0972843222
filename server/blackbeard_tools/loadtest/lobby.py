"""Players for a server that has no guests: new users of a lobby."""

import secrets

import httpx

from blackbeard_client._address import Address
from blackbeard_tools.loadtest.trouble import Cause, Trouble


class Lobby:
    def __init__(self, address: Address, key: str) -> None:
        self._http = httpx.AsyncClient(
            base_url=address.http,
            headers={b"Authorization": f"Bearer {key.strip()}".encode()},
            trust_env=not address.loopback,
            timeout=None,
        )

    async def new_token(self) -> str:
        user = {"id": f"loadtest-{secrets.token_hex(8)}", "name": "Load test"}
        try:
            answer = await self._http.post("v1/tokens", json={"player": user})
        except httpx.HTTPError as error:
            raise Trouble("error", f"Cannot ask for a token: {type(error).__name__}") from error
        if answer.is_success:
            return str(answer.json()["token"])
        if answer.status_code == httpx.codes.UNAUTHORIZED:
            raise Trouble("error", "--lobby-key is not the key of one of its lobbies.")
        cause: Cause = "server_limit" if answer.status_code in (429, 503) else "error"
        raise Trouble(cause, f"A token was refused with HTTP {answer.status_code}.")

    async def close(self) -> None:
        await self._http.aclose()
