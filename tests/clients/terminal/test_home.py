import stat

import pytest

from blackbeard_client import Client
from blackbeard_terminal.invitation import read_code
from blackbeard_terminal.profile import Profile
from tests.harness.redis import free_port
from tests.harness.server import eventually
from tests.lobbies.desk import Desk


async def test_a_newcomer_plays_at_once_and_is_offered_the_game_next_time(run_terminal, profile):
    async with run_terminal() as terminal:
        await terminal.sees("What is your name?")
        await terminal.type("\u202eAnne")
        await terminal.sees("direction override")
        await terminal.type("[b]Anne")
        await terminal.sees("Welcome aboard, [b]Anne")
        await terminal.press("enter")
        await terminal.sees("Round 1 of 6")
        code, hand = terminal.table.id, terminal.table.you.hand

    assert stat.S_IMODE(profile.stat().st_mode) == 0o600
    async with run_terminal() as terminal:
        await terminal.sees("Welcome aboard, [b]Anne", f"Resume  {code}  round 1")
        await terminal.press("enter")
        await terminal.sees("Round 1 of 6")
        assert terminal.table.you.hand == hand

        await terminal.press("escape")
        await terminal.click("Give up my seat")
        await terminal.sees("Play against bots")
        await terminal.stops_seeing("Resume")


async def test_a_table_is_created_with_options_and_its_code_shown(run_terminal, anne):
    async with run_terminal(anne) as terminal:
        await terminal.click("Create a table")
        await terminal.click("Those with the code")
        await terminal.click("Anyone")
        await terminal.click("Blackbeard's taker")
        await terminal.click("The next seat")
        await terminal.click("Welcome  ")
        await terminal.click("Kept out")
        await terminal.click("Create  ")
        await terminal.sees("Waiting room")

        assert f"--join {terminal.table.id}" in terminal.text
        assert terminal.table.link in terminal.text
        options = terminal.table.view.options
        assert (options.next_leader, options.spectators) == ("rotate", False)
        assert [table.table async for table in anne.public_tables()] == [terminal.table.id]


async def test_the_public_list_and_quick_match_lead_to_other_people(run_terminal, anne, server):
    async with Client(server.http, name="Mary") as mary, run_terminal(anne) as terminal:
        public = await mary.create_table(public=True)
        await terminal.click("Public tables")
        await terminal.click(f"Join   {public.id}")
        await terminal.sees("Waiting room", "Mary  host")
        await terminal.press("escape")
        await terminal.click("Step away")
        await public.until(lambda view: view.seats[1].player and not view.seats[1].connected)

        await terminal.click(f"Resume  {public.id}")
        await terminal.sees("Waiting room")
        await public.remove_player(anne.player.id)
        await terminal.sees("no longer have a seat")
        await terminal.press("escape")

        await terminal.click("Quick match")
        await terminal.sees("Waiting for players")
        assert (await mary.quick_match()).id == terminal.table.id


async def test_a_link_names_both_the_server_and_the_table(run_terminal, anne, server, profile):
    table = await anne.create_table(seats=3)
    Profile(profile, server.http).save("Anne", anne.token)
    async with run_terminal(url=table.link) as terminal:
        await terminal.sees("Waiting room", "Anne  you, host")
        assert terminal.table.id == table.id


async def test_a_wrong_code_is_explained_and_the_menu_still_works(run_terminal, anne):
    async with run_terminal(anne, join="[/]NOPE") as terminal:
        await terminal.sees("[/]NOPE")
        await terminal.press("question_mark")
        await terminal.sees("Cannon Fire", "Mindrax")
        await terminal.press("escape", "n")
        await terminal.sees("What is your name?")
        await terminal.type("Bonny")
        await terminal.sees("Welcome aboard, Bonny")
        assert terminal.app.client.player.id == anne.player.id


@pytest.mark.parametrize(
    "text",
    [
        "K7QF2M9X",
        " K7QF-2M 9X",
        "https://x.test/#table=K7QF2M9X&a=b",
        "Come! https://x.test/cards/t/K7QF2M9X?from=chat",
        "https://x.test/t/K7QF2M9X-see you",
    ],
)
def test_a_code_is_read_as_people_pass_it_on(text):
    assert read_code(text) == "K7QF2M9X"


def test_a_link_may_have_its_code_in_two_halves():
    assert read_code("https://x.test/t/K7QF2-M9XAB.") == "K7QF2M9XAB"


async def test_a_token_that_the_server_does_not_know_gives_a_new_guest(
    run_terminal, profile, server
):
    Profile(profile, server.http).save("Anne", "from another data folder")
    async with run_terminal() as terminal:
        await terminal.sees("Welcome aboard, Anne", "no longer knows you")

        assert Profile(profile, server.http).token == terminal.app.client.token


async def test_a_lobbys_link_takes_its_seat_and_leaves_the_profile_alone(
    run_terminal, profile, server
):
    Profile(profile, server.http).save("Mary", "her own token")
    before = profile.read_bytes()
    link = (await (await Desk.add(server)).open())["seats"][0]["url"]

    async with run_terminal(url=link) as terminal:
        await terminal.sees("Round 1 of 1")
        assert (terminal.table.you.seat, terminal.app.client.player.name) == (0, "Anne")
    async with run_terminal(url=link + "x") as terminal:
        assert "Ask your lobby" in await eventually(lambda: terminal.app.return_value)

    assert profile.read_bytes() == before


async def test_a_guest_who_pastes_a_lobbys_link_is_told_how_to_use_it(run_terminal, anne, server):
    link = (await (await Desk.add(server)).open())["seats"][0]["url"]
    async with run_terminal(anne) as terminal:
        await terminal.click("Join with a code")
        await terminal.sees("Its code, or a link to it")
        await terminal.type(link)
        await terminal.sees("reserved seat", "Welcome aboard, Anne")


async def test_an_unreachable_server_ends_the_app_with_one_line(run_terminal, anne):
    url = f"http://127.0.0.1:{free_port()}"
    async with run_terminal(anne, url) as terminal:
        assert (await eventually(lambda: terminal.app.return_value)).startswith(
            f"Cannot reach {url}"
        )


def test_each_server_has_its_own_token_and_a_damaged_profile_is_replaced(profile):
    profile.write_bytes(b"\xff{not json")
    here, there = Profile(profile, "here"), Profile(profile, "there")
    assert (here.name, here.token) == (None, None)

    here.save("Anne", "one")
    assert (there.name, there.token) == ("Anne", None)
    there.save("Anne", "two")
    assert (here.token, there.token) == ("one", "two")
