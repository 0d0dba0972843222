"""The Python lobby client."""

import pytest

from blackbeard_client import Client
from blackbeard_client.errors import (
    Banned,
    Closed,
    InvalidRequest,
    InvalidToken,
    KeyReused,
    WrongStatus,
)
from blackbeard_client.lobby import LobbyClient, TableEnded, TableStarted, User, read_notice
from blackbeard_server.store.redis.database import Unavailable
from tests.harness.wire import FAST

ANNE = User(id="41", name="Anne")
SEATS = ["easy", ANNE, "easy"]


@pytest.fixture
async def lobby(server, desk):
    async with LobbyClient(server.url, f"{desk.key}\n") as client:
        yield client


async def test_a_game_from_its_reservation_to_its_record(server, desk, lobby):
    made = await lobby.create_table(SEATS, metadata={"match": 1}, rounds=1, bot_delay_ms=0)
    (seat,) = made.reserved
    assert (await lobby.create_token(ANNE)).player == seat.player == made.seats[1].player
    with pytest.raises(WrongStatus):
        await lobby.record(made.table)

    async with Client(server.http, token=seat.token) as anne:
        table = await anne.join_table(made.table)
        result = await table.play_with(lambda _, you: you.legal[0])

    raw = await desk.notices_to_the_end(made.table)
    page = await lobby.feed()
    started, ended = page.items
    assert (type(started), type(ended)) == (TableStarted, TableEnded)
    assert (ended.result, ended.metadata) == (result, {"match": 1})
    assert [read_notice(notice) for notice in raw] == page.items
    assert (await lobby.feed(after=page.next)).items == []
    assert (await lobby.snapshot(made.table)).view.seats[1].player.external_id == "41"
    assert (await lobby.record(made.table)).result == result


async def test_every_page_of_tables_is_walked(server, desk):
    async with LobbyClient(server.http, desk.key) as lobby:
        users = [User(id=str(number), name="Anne") for number in range(52)]
        made = [(await lobby.create_table([user, "easy", "easy"])).table for user in users]
        assert (await lobby.cancel_table(made[0])).view.result.reason == "cancelled"

        assert sorted([table.table async for table in lobby.tables("waiting")]) == sorted(made[1:])
    with pytest.raises(Closed):
        await lobby.feed()


async def test_a_table_whose_answer_was_lost_is_not_opened_twice(server, lobby, monkeypatch):
    async def reserve_then_fail(*arguments):
        monkeypatch.undo()
        await server.parts.lobby.reservations.reserve(*arguments)
        raise Unavailable

    monkeypatch.setattr(server.parts.lobby.reservations, "reserve", reserve_then_fail)

    made = await lobby.create_table(SEATS)

    assert [table.table async for table in lobby.tables()] == [made.table]


async def test_a_user_is_adopted_seated_banned_and_erased(server, lobby, connect, clock):
    guest, until = await connect(server), clock.now() + 60_000
    assert (await lobby.create_token(ANNE, adopt=guest.token)).player.id == guest.id
    made = await lobby.create_table(
        SEATS, rated=True, not_before=until, when_deserted="play_on", return_url="http://inn.test/"
    )

    [table] = [table async for table in lobby.tables(user="41")]
    assert (table.table, table.return_url) == (made.table, "http://inn.test/")
    assert (table.view.rated, table.view.starts_at) == (True, until + 60_000)
    assert [item.type for item in (await lobby.timeline(made.table)).items] == ["created"]

    assert (await lobby.ban("41", until=until)).until == until
    with pytest.raises(Banned):
        await lobby.create_token(ANNE)
    assert not (await lobby.unban("41")).banned
    await lobby.erase("41")
    assert (await lobby.snapshot(made.table)).view.seats[1].player.name == "Deleted player"


async def test_the_leaderboard_has_the_lobbys_users_who_have_ten_rated_games(server, desk, lobby):
    for _ in range(10):
        made = await lobby.create_table(SEATS, rated=True, when_deserted="play_on", **FAST)
        async with Client(server.http, token=made.reserved[0].token) as anne:
            await (await anne.join_table(made.table)).autopilot(True)
            await desk.notices_to_the_end(made.table)

    [standing] = [standing async for standing in lobby.leaderboard()]

    assert (standing.rank, standing.player.name, standing.rating.games) == (1, "Anne", 10)


async def test_refusals_have_their_own_classes(server, lobby):
    await lobby.create_table(SEATS, idempotency_key="Zoë's match")
    with pytest.raises(KeyReused):
        await lobby.create_table(SEATS, idempotency_key="Zoë's match", rounds=2)
    with pytest.raises(InvalidRequest) as refusal:
        await lobby.create_table(SEATS, rounds=99)
    assert refusal.value.field == "options.rounds"
    async with LobbyClient(server.http, "bbk_wrong") as stranger:
        with pytest.raises(InvalidToken):
            await stranger.feed()


def test_what_a_later_server_adds_is_tolerated():
    notice = read_notice({"id": "n_1", "type": "round_ended", "table": "T", "round": 2})

    assert (notice.id, notice.type) == ("n_1", "round_ended")
