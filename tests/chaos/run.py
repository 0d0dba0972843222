"""Plays games while faults befall the fleet, and has the checker judge them."""

import asyncio
import itertools
import json
import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import httpx

from tests.chaos.accounts import check_account, seats_by_player
from tests.chaos.archive import check_archive
from tests.chaos.checker import Finding, check_feed, check_game
from tests.chaos.fleet import ADMIN_TOKEN, start_fleet
from tests.chaos.games import Club
from tests.chaos.tournaments import Director, check_tournament

_FEED_SECONDS = 30


@dataclass
class Outcome:
    games: list[dict] = field(default_factory=list)
    tournaments: list[dict] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)
    """From the nodes' own logs and exits."""


async def run_chaos(
    folder, *, seed, games, faults, tables, most_rounds, gap_seconds, store="standalone"
):
    """Keeps `tables` games and a tournament going, until it has had its games and its faults.

    The seed fixes the tables and everyone's luck, but not the deals or the timing.
    """
    outcome, numbers = Outcome(), itertools.count()
    async with start_fleet(folder, store) as fleet, httpx.AsyncClient(trust_env=False) as http:
        key = await _add_lobby(fleet.store.url)
        club, director = (
            Club(fleet.cables, http, key, most_rounds),
            Director(fleet.cables, http, key),
        )
        storm = asyncio.create_task(_storm(fleet, seed, faults, gap_seconds, outcome.faults))

        async def keep_a_table_going():
            while (number := next(numbers)) < games or not storm.done():
                outcome.games.append(await club.play(number, Random(f"{seed}:game:{number}")))

        async def keep_a_tournament_going():
            while (number := len(outcome.tournaments)) < 2 or not storm.done():
                held = await director.hold(number, Random(f"{seed}:tournament:{number}"))
                outcome.tournaments.append(held)
                outcome.games += held["games"]
                outcome.findings += check_tournament(held)

        playing = (keep_a_table_going() for _ in range(tables))
        await asyncio.gather(storm, keep_a_tournament_going(), *playing)
        outcome.findings += await _judge_feed(club, Random(seed), outcome.games)
        outcome.findings += await _judge_accounts(club, Random(seed), outcome.games)
        outcome.findings += await _judge_archive(club, Random(seed), outcome.games)
        outcome.complaints = fleet.complaints()
    outcome.findings += [finding for game in outcome.games for finding in check_game(game)]
    return outcome


async def _storm(fleet, seed, count, gap_seconds, tally):
    """Each fault is of the kind that has come least often, among those that can come now.

    It goes on past `count` if a kind has yet to come.
    """
    luck = Random(f"{seed}:faults")
    async with asyncio.TaskGroup() as under_way:
        while tally.total() < count or len(tally) < min(count, len(fleet.faults)):
            await asyncio.sleep(luck.uniform(0.2, 1.8) * gap_seconds)
            possible = filter(fleet.can_take, luck.sample(fleet.faults, len(fleet.faults)))
            fault = min(possible, key=lambda fault: tally[fault.__name__])
            under_way.create_task(fault(Random(luck.random())))
            tally[fault.__name__] += 1


async def _add_lobby(redis_url):
    command = ("-m", "blackbeard_server", "lobby", "add", "club", "--json", "--redis-url")
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, redis_url, stdout=asyncio.subprocess.PIPE
    )
    return json.loads((await process.communicate())[0])["key"]


async def _judge_feed(club, luck, games):
    """A notice may trail its table's end by a few seconds."""
    for _ in range(_FEED_SECONDS):
        findings = check_feed(await club.feed(luck), [game for game in games if game["lobby"]])
        if not findings:
            break
        await asyncio.sleep(1)
    return findings


async def _judge_accounts(club, luck, games):
    """A game may be counted a few seconds after its end, too."""
    doubted = seats_by_player(games)
    for _ in range(_FEED_SECONDS):
        histories = await club.histories(luck)
        findings = {
            player: list(
                check_account(seats, await club.profile(luck, player), histories.get(player, []))
            )
            for player, seats in doubted.items()
        }
        if not (doubted := {player: doubted[player] for player in doubted if findings[player]}):
            break
        await asyncio.sleep(1)
    return [finding for found in findings.values() for finding in found]


async def _judge_archive(club, luck, games):
    """A game that a dead node had claimed waits ten seconds for another."""
    for _ in range(_FEED_SECONDS):
        archived, scores = (
            await club.archived(luck, ADMIN_TOKEN),
            await club.season_scores(luck, games),
        )
        if not (findings := list(check_archive(archived, scores, games))):
            break
        await asyncio.sleep(1)
    return findings


def tally(games):
    """What the clients went through, to show that the faults reached them."""
    counts = Counter({"players checked": len(seats_by_player(games))})
    for game in games:
        counts["lobby games"] += game["lobby"]
        changes = game["record"]["result"]["rating_changes"] if game["record"] else ()
        counts["rating changes"] += sum(change is not None for change in changes)
        for each in game["record"]["rounds"] if game["record"] else ():
            counts.update(f"cards by {play['by']}" for play in each["plays"])
        for history in game["histories"]:
            counts["reconnections"] += sum(kind == "connected" for kind, _ in history) - 1
            heard = [text for kind, text in history if kind == "heard"]
            counts["frames checked"] += len(heard)
            counts["unavailable replies"] += sum('"code":"unavailable"' in text for text in heard)
            sent = [json.loads(text) for kind, text in history if kind == "sent"]
            plays = [(r["turn"], r["card"]) for r in sent if r["type"] == "play"]
            counts["plays sent again"] += len(plays) - len(set(plays))
    return counts
