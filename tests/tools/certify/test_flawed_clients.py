import asyncio
import sys
from pathlib import Path

import pytest

from blackbeard_tools.certify.requirements import REQUIREMENTS
from blackbeard_tools.certify.trial import Trial

FLAWED = str(Path(__file__).parent / "clients/flawed.py")
STALLS, CRASHES = "It got no further for 8 s, at turn", "It exited with status 1 "

# A requirement, a flaw that it must find, and what it must say.
FLAWS = [
    ("game", "ignores what is legal", "It was refused with `must_follow`"),
    ("game", "leaves it to autopilot", "It handed its seat to a bot."),
    ("game", "exits with an error", "It exited with status 3 after the game."),
    ("game", "never exits", "It was still running 8 s after the game."),
    ("drop-before-commit", "forgets its token", "It came back as a new guest"),
    ("drop-before-commit", "never plays a turn twice", STALLS),
    ("drop-after-commit", "sends a lost card at the next turn", "`card_not_in_hand`"),
    ("withheld-reply", "waits for each ok", STALLS),
    ("silence", "has no heartbeat", STALLS),
    ("restart", "tries to reconnect only once", CRASHES),
    ("retry", "retries at once", "It was told to wait 1000 ms"),
    ("retry-delay", "retries after 4 s", "It was told to wait"),
    ("stale-turn", "gives up at any refusal", CRASHES),
    ("table-error", "ignores a table's error", STALLS),
    ("lower-seq", "drops old updates", STALLS),
    ("lower-seq", "never plays a turn twice", STALLS),
    ("null-in-delta", "skips null in a delta", "Its last view is still paused."),
    ("unknown-fields", "refuses unknown fields", CRASHES),
    ("unknown-events", "refuses unknown events", CRASHES),
    ("unknown-messages", "refuses unknown messages", CRASHES),
    ("unknown-codes", "retries by code", STALLS),
    ("unknown-values", "refuses unknown values", CRASHES),
]


@pytest.fixture
async def attempt(start_node):
    node = await start_node(sandbox=True)

    async def attempt(name, flaw, patience=60):
        return await Trial(REQUIREMENTS[name], node.url, patience).run(
            [sys.executable, FLAWED, flaw]
        )

    return attempt


async def test_each_requirement_fails_a_client_with_its_flaw(attempt):
    assert {name for name, _, _ in FLAWS} == set(REQUIREMENTS) - {"back-off"}
    # All at once, because half of them have to be waited out.
    verdicts = await asyncio.gather(
        *(attempt(name, flaw, 8 if " 8 s" in says else 60) for name, flaw, says in FLAWS)
    )
    for (name, flaw, says), failed in zip(FLAWS, verdicts, strict=True):
        assert failed, f"{name} passed a client that {flaw}"
        assert says in failed.finding, (name, flaw, failed)
        assert any("FAULT" in line for line in failed.frames) == (name != "game"), failed


async def test_a_client_that_hammers_a_full_node_fails_back_off(attempt):
    # Alone, since a busy machine would do its backing off for it.
    failed = await attempt("back-off", "reconnects without a pause")
    assert failed.finding.startswith("It connected 16 times")


async def test_the_same_client_without_a_flaw_passes_them_all(attempt):
    verdicts = await asyncio.gather(*(attempt(name, "none") for name in REQUIREMENTS))
    assert verdicts == [None] * len(REQUIREMENTS)
