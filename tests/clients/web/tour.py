"""A walk through every screen and dialog."""

from playwright.async_api import expect

from tests.harness.wire import level, play_cards, seat_people, to_play

LONG_NAME = "Bartholomew Roberts of Pembroke"


async def tour(site, people, me, anne):
    """Yields the name of each screen while it shows. `anne` is at home, as the player `me`."""

    async def dialogs(*paths):
        for path in paths:
            await anne.press(*path.split(" > "))
            await expect(anne.dialog).to_be_visible()
            yield path
            await anne.page.keyboard.press("Escape")
            await expect(anne.dialog).to_be_hidden()

    others = await people(LONG_NAME, "Mary", "Mary", "Jack", "Grace")
    wires = [me, *others]
    options = {"rounds": 1, "turn_seconds": 3600}
    await seat_people(others[:3], public=True, turn_seconds=0)
    listed = await others[0].ok("create_table", seats=4, options={"public": True})
    table = await me.ok("create_table", seats=6, options=options)
    await anne.sees("Your unfinished games")
    await anne.sees("Public tables")
    yield "home"
    async for name in dialogs(
        "Quick match", "Create table", "Learn to play", "How to play", "Settings"
    ):
        yield name

    await anne.go(f"table={listed}")
    await anne.sees("Take a seat")
    yield "a free seat"
    await others[0].ok("leave_table", table=listed)
    await anne.sees("Table closed")
    yield "a closed table"

    for wire in others[:-1]:
        await wire.ok("join_table", table=table)
    await anne.go(f"table={table}")
    await anne.sees("Invite friends")
    yield "waiting room"

    await others[-1].ok("join_table", table=table)
    await level(wires, table)
    await play_cards(wires, table, 38)
    while to_play(wires, table) is not me:
        await play_cards(wires, table, 1)
    await expect(anne.hand).to_have_count(len(me.you(table)["hand"]))
    await expect(anne.legal.first).to_be_visible()
    yield "game"
    async for name in dialogs(
        "Scores",
        "Last trick",
        "Say something",
        "About Jack",
        "About Jack > Block",
        "About Jack > Report",
        "Menu",
        "Menu > Invite spectators",
        "Menu > Leave the game",
    ):
        yield name

    await play_cards(wires, table, 60 - me.view(table)["turn"]["number"])
    await others[0].ok("rematch", table=table)
    await anne.sees("offers a rematch")
    yield "result"
    await anne.press("Replay", "Next trick")
    yield "replay"
    async for name in dialogs("Result", "Share", "Fair deal?"):
        yield name

    await anne.go("me")
    await anne.sees("of 6")
    yield "me"
    async for name in dialogs("Get a recovery code", "Use a recovery code", "Blocked players"):
        yield name
    await anne.press("Leaderboard")
    await anne.sees("Nobody is ranked yet")
    yield "leaderboard"
    await anne.press("Home", "Watch")
    await anne.sees("Round 1 of 6")
    yield "games in play"
    await anne.press("Watch")
    await anne.sees("You are watching")
    yield "watching"

    await anne.press("Home", "Learn to play", "Start: Cannon Fire")
    await anne.sees("Try it")
    yield "a lesson's task"
    await anne.press("Try it")
    yield "a lesson's table"
    await anne.card("F15").click()
    await anne.sees("Next lesson")
    yield "a lesson's review"
    await anne.go("table=NOSUCH")
    await anne.sees("There is no such table")
    yield "failure"
