import pytest

from blackbeard_server.store.friends.invitations import MOST_TO_ONE_AN_HOUR
from tests.players.friends.circle import befriend, invitations, invited_to, play_together
from tests.players.test_inbox import subscribed


@pytest.fixture
async def crew(start_node, redis, arrive):
    """Anne, Mary and Jack, who ask for the inbox. Mary is on another node."""
    mary = await arrive("Mary", await start_node(), inbox=True)
    await subscribed(redis, 2)
    return await arrive("Anne", inbox=True), mary, await arrive("Jack", inbox=True)


async def invite(sender, other):
    table = await sender.ok("create_table", seats=3)
    return await sender.ok("invite", table=table, player=other.id)


async def test_a_friend_is_told_once_and_finds_it_until_they_sit(crew):
    anne, mary, _ = crew
    await befriend(anne, mary)

    table = await invite(anne, mary)
    await anne.ok("invite", table=table.lower(), player=f" {mary.id}")
    second = await invite(anne, mary)

    await mary.until(lambda: second in invited_to(mary))
    assert invited_to(mary) == [table, second]
    assert await invitations(mary) == [(second, "Anne", "table"), (table, "Anne", "table")]
    await mary.ok("join_table", table=table)
    assert await invitations(mary) == [(second, "Anne", "table")]
    await mary.ok("leave_table", table=table)
    await anne.ok("start", table=second)
    assert await invitations(mary) == []


async def test_one_that_was_dismissed_does_not_come_back(crew):
    anne, mary, _ = crew
    await befriend(anne, mary)
    table = await invite(anne, mary)

    for dismissed in table.lower(), table, "NOSUCHTABLE":
        await mary.app.ok("DELETE", f"/me/invitations/{dismissed}")
    await anne.ok("invite", table=table, player=mary.id)

    assert await invitations(mary) == []
    await mary.ok("join_table", table=table)


async def test_only_someone_seated_at_a_waiting_table_invites_and_only_whom_they_know(crew):
    anne, mary, jack = crew
    await befriend(anne, mary)
    await anne.app.ok("PUT", f"/me/friends/{jack.id}")
    await jack.app.ok("PUT", f"/me/blocks/{anne.id}")
    table = await anne.ok("create_table", seats=3)

    for stranger in jack.id, anne.id, "bot_1", "nobody":
        reply = await anne.request("invite", table=table, player=stranger)
        assert (reply["code"], reply["reason"]) == ("forbidden", "stranger")
    assert await mary.refused("invite", table=table, player=anne.id) == "not_seated"
    await anne.ok("start", table=table)
    assert await anne.refused("invite", table=table, player=mary.id) == "wrong_status"


async def test_a_sender_cannot_pester_and_cannot_tell_that_they_are_blocked(crew):
    anne, mary, jack = crew
    await play_together(crew)
    await mary.app.ok("PUT", f"/me/blocks/{anne.id}")

    for _ in range(MOST_TO_ONE_AN_HOUR):
        table = await invite(anne, mary)
        await anne.ok("invite", table=table, player=jack.id)
    table = await anne.ok("create_table", seats=3)
    for other in mary, jack:
        reply = await anne.request("invite", table=table, player=other.id)
        assert (reply["code"], round(reply["retry_after_ms"] / 600_000)) == ("rate_limited", 6)

    await jack.until(lambda: len(invited_to(jack)) == MOST_TO_ONE_AN_HOUR)
    assert (await invitations(mary), invited_to(mary)) == ([], [])
    await jack.app.ok("PUT", f"/me/blocks/{anne.id}")
    assert await invitations(jack) == []


async def test_a_repeat_after_the_start_does_not_show_a_block(crew):
    anne, mary, jack = crew
    await play_together(crew)
    await mary.app.ok("PUT", f"/me/blocks/{anne.id}")
    table = await invite(anne, mary)
    await anne.ok("invite", table=table, player=jack.id)
    await anne.ok("start", table=table)

    for other in mary, jack:
        assert await anne.refused("invite", table=table, player=other.id) == "wrong_status"


async def test_a_rematch_that_was_offered_in_the_background_is_an_invitation(crew, arrive):
    anne, mary, jack = crew
    table = await play_together(crew)
    await jack.close()

    again = await anne.ok("rematch", table=table)

    await mary.until(lambda: invited_to(mary) == [again])
    jack = await arrive(None, token=jack.token)
    assert await invitations(jack) == await invitations(mary) == [(again, "Anne", "rematch")]
    assert await invitations(anne) == []
    await jack.ok("join_table", table=again)
    await mary.app.ok("DELETE", f"/me/invitations/{again}")

    def answers():
        return [each["answer"] for each in jack.view(again)["waiting"]["rematch"]["people"]]

    await jack.until(lambda: answers() == ["joined", "gone", "joined"])
    await anne.ok("leave_table", table=again)
    await jack.until(lambda: answers() == ["gone", "gone", "joined"])
    [listed] = await jack.app.tables(status="waiting")
    offer = listed["waiting"]["rematch"]
    assert (offer["of"], offer["offered_by"]) == (table, anne.id)


async def test_an_offer_that_is_withdrawn_and_made_again_is_listed_but_not_told(crew):
    anne, mary, jack = crew
    table = await play_together(crew)
    await anne.ok("leave_table", table=(first := await anne.ok("rematch", table=table)))

    second = await anne.ok("rematch", table=table)

    assert await invitations(mary) == [(second, "Anne", "rematch")]
    last = await invite(jack, mary)
    await mary.until(lambda: last in invited_to(mary))
    assert invited_to(mary) == [first, last]


async def test_one_whom_a_rematch_began_without_reaches_the_others_with_a_new_one(crew):
    anne, mary, jack = crew
    table = await play_together(crew)
    hasty = await anne.ok("rematch", table=table)
    await mary.until(lambda: mary.view(table)["rematch_status"] == "waiting")
    await anne.ok("start", table=hasty)
    await mary.until(lambda: mary.view(table)["rematch_status"] == "playing")
    assert await invitations(jack) == []

    second = await mary.ok("rematch", table=table)

    assert await invitations(anne) == await invitations(jack) == [(second, "Mary", "rematch")]
    assert await anne.ok("rematch", table=table) == hasty


async def test_a_rematch_that_was_played_is_followed_by_another_but_not_for_a_repeat(crew):
    anne, mary, _ = crew
    table = await play_together(crew)
    played = await anne.ok("rematch", table=table, entropy="first")
    await anne.ok("start", table=played)
    await anne.play_out(played)
    await mary.until(lambda: mary.view(table)["rematch_status"] == "ended")

    assert await anne.ok("rematch", table=table, entropy="first") == played
    fresh = await anne.ok("rematch", table=table, entropy="second")

    await mary.until(lambda: invited_to(mary) == [played, fresh])
    assert await invitations(mary) == [(fresh, "Anne", "rematch")]
    assert await anne.ok("rematch", table=table, entropy="second") == fresh
