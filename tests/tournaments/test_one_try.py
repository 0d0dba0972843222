"""A lobby's user has one try, whichever id an erasure or an adoption leaves them with."""

import pytest

from tests.players.app import erasures_done
from tests.tournaments.club import Entrant, make, refusal


@pytest.mark.parametrize("adopts", [(True, False), (False, True), (True, True)])
async def test_a_new_id_gives_no_second_try(server, connect, desk, lobby, redis, clock, adopts):
    async def sign_up(adopting):
        fields = {"adopt": (await connect(server)).token} if adopting else {}
        token = (await desk.token("Grace", **fields))["token"]
        return Entrant(server, await connect(server, token=token))

    id, grace = await make(lobby), await sign_up(adopts[0])
    assert await grace.enter(id) == await grace.enter(id)
    await grace.ok("DELETE", "/me")
    await erasures_done(redis, clock)

    back = await sign_up(adopts[1])
    assert back.id != grace.id
    assert await refusal(back, "PUT", f"/tournaments/{id}/entry") == (403, "forbidden")
    assert await back.enter(await make(lobby))


async def test_a_user_who_adopts_a_guest_before_the_start_may_enter_again(
    server, connect, arrive, desk, lobby
):
    id, guest = await make(lobby, "live"), await connect(server)
    await (await arrive("Grace", desk)).enter(id)
    token = (await desk.token("Grace", adopt=guest.token))["token"]
    await (grace := Entrant(server, await connect(server, token=token))).enter(id)
    await lobby.ok("POST", f"/tournaments/{id}/start")
    seats = grace.wire.view(await grace.seated(id))["seats"]
    assert [seat["player"]["id"] for seat in seats if not seat["bot"]] == [guest.id]
