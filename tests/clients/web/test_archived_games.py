"""A game that only the archive still has."""

from playwright.async_api import expect

from blackbeard_server.game import score
from tests.archive.club import Club, expire
from tests.archive.databases import Sqlite
from tests.clients.web.visitor import IN_A_BROWSER
from tests.harness.server import node_in_process

pytestmark = IN_A_BROWSER


async def test_its_replay_opens(redis, tmp_path, visitor):
    url = Sqlite(tmp_path / "archive").url
    async with node_in_process(redis.url, drain_seconds=0.1, archive_url=url) as node:
        table = await (await Club.found(node)).game("Anne", "Mary", ago=8 * 24 * 3600)
        await expire(node, table.id, days=0)
        reader = await visitor(node)

        await reader.page.goto(f"{reader.origin}/#replay={table.id}&at=4")

        await expect(reader.page.get_by_role("slider")).to_have_value("4")
        await reader.press("Result")
        places = reader.dialog.get_by_role("list", name="Final places")
        await expect(places).to_contain_text("Anne")
        totals = sorted(score.totals(table.game.scores, 3))
        await expect(places.locator(".total")).to_have_text(list(map(str, totals)))
        await reader.page.close()
