from structlog.testing import capture_logs

from blackbeard_server.bots.levels import LEVELS
from tests.harness.wire import FAST


async def test_a_bot_that_picks_an_illegal_card_plays_on_and_is_logged_once(
    server, connect, monkeypatch
):
    monkeypatch.setitem(LEVELS, "easy", lambda view, you, seed: you.hand[-1])
    anne = await connect(server)

    with capture_logs() as logs:
        table = await anne.ok("create_table", seats=3, bots=["easy", "easy"], options=FAST)
        view = await anne.play_out(table)

    assert view["result"]["reason"] == "finished"
    errors = [line for line in logs if line["log_level"] == "error"]
    assert [(line["event"], line["bot"]) for line in errors] == [("bot_card_refused", "easy")]
