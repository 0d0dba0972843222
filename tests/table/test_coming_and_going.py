"""A model test: people join, leave, drop, return and idle at random, at every kind of table.

The limits are those that docs/clients/protocol.md states, so they are not taken from the source.
"""

import random
from contextlib import suppress
from functools import partial

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.store.tables import codec
from blackbeard_server.table import clock, opening, play, rematch, seating, waiting
from blackbeard_server.table.offering import offer_seats, withdraw_seats
from blackbeard_server.table.state import LobbyTerms
from blackbeard_server.table.step import step
from tests.harness.table import START, Scene, person

SECOND, DAY = 1000, 24 * 3600 * 1000
JOIN_SECONDS = 120
PEOPLE = range(5)
RUNS = 100


def options(luck, **fields):
    return OptionsRequest(rounds=1, turn_seconds=luck.choice([0, 0, 5, 30, 3600]), **fields)


def hosted(luck, bots=0, **fields):
    levels = [None] * (4 - bots) + ["easy"] * bots
    return opening.open_table("T", "seed", START, options(luck, **fields), levels)


def reserved(luck):
    terms = LobbyTerms(
        "lobby",
        no_show=luck.choice(["cancel", "autopilot"]),
        when_deserted=luck.choice(["pause", "play_on"]),
        not_before=luck.choice([None, START + 200 * SECOND]),
    )
    sitters = [*map(person, range(luck.randint(1, 3))), "easy", "easy"]
    return opening.open_lobby_table("T", "seed", START, options(luck), sitters, terms, JOIN_SECONDS)


def successor(luck):
    ended = Scene.seated(3, bots=1, **options(luck).model_dump()).table
    return rematch.open_rematch("T", "seed", START, ended, "p0")


KINDS = {
    "private": hosted,
    "public": partial(hosted, public=True),
    "alone with bots": partial(hosted, bots=3),
    "friends and a bot": partial(hosted, bots=1),
    "offered": lambda _: opening.open_table("T", "seed", START, OptionsRequest(), [None] * 5),
    "quick": lambda _: opening.open_quick_table("T", "seed", START, 4),
    "lobby": reserved,
    "rematch": successor,
}


class Crowd(Scene):
    """It keeps its own account of what each person did, and holds the table to that."""

    def __init__(self, table, luck):
        super().__init__(table)
        self.luck = luck
        self.gave_up = set()
        self.removed = set()
        self.before_search = set()
        self.queued_at = START if table.quick else None
        self.held_up = None, START
        """What those who are present wait for, and since when."""
        self.longest_waits = {}

    def do(self, *commands):
        before = self.table
        events = super().do(*commands)
        if before.game is None and self.table.game is not None:
            self.check_start()
        if self.held_up[0] != (cause := self.hold_up()):
            self.held_up = cause, self.now
        return events

    def act(self):
        who, table = self.luck.choice(PEOPLE), self.table
        doings = [self.come] * 4 + [self.disconnect] * 3 + [self.idle] * 4 + [self.connect]
        if f"p{who}" in self.watching:
            doings += [self.go, self.switch, self.hand_over, self.remove, self.start]
            doings += [self.play_some if table.status == "playing" else self.offer] * 4
        with suppress(Refusal):
            self.luck.choice(doings)(who)

    def come(self, who):
        join = partial(seating.join, player=person(who))
        step(self.table, self.now, join)  # A refusal starts no watch.
        assert f"p{who}" not in self.removed
        self.gave_up.discard(f"p{who}")
        self.join(who)

    def go(self, who):
        self.gave_up.add(f"p{who}")
        self.watching.discard(f"p{who}")
        self.do(partial(seating.leave, player_id=f"p{who}"), self._presence())

    def switch(self, who):
        self.autopilot(who, self.luck.random() < 0.5)

    def hand_over(self, who):
        self.do(handing_over(f"p{who}", self.luck.randrange(3)))

    def remove(self, who):
        other = f"p{self.luck.choice(PEOPLE)}"
        if self.do(partial(seating.remove_player, host_id=f"p{who}", player_id=other)):
            self.removed.add(other)

    def start(self, who):
        self.do(starting(f"p{who}"))

    def offer(self, who):
        if self.do(partial(offer_seats, host_id=f"p{who}", skills={})):
            self.queued_at, self.before_search = self.now, self.seated()
        elif self.luck.random() < 0.2:
            self.do(partial(withdraw_seats, host_id=f"p{who}"))

    def play_some(self, _):
        while self.table.status == "playing" and self.to_play() in self.present():
            self.play()

    def idle(self, _):
        self.pass_time(self.now + self.luck.choice([1, 1, 4, 4, 20, 45, 130, 4000]) * SECOND)

    def pass_time(self, until):
        while (due := clock.due_at(self.table)) is not None and due <= until:
            self.now = max(self.now, due)
            self.check_wait()
            before = self.table
            self.wake()
            assert self.table != before, "it was due, and did nothing"
        self.now = until
        self.check_wait()

    def seated(self):
        return {seat.player.id for seat in self.table.seats if seat.is_person}

    def present(self):
        return (self.seated() & self.watching) - self.gave_up

    def to_play(self):
        return self.table.seats[play.game_at(self.table).seat_to_play].player.id

    def hold_up(self):
        table = self.table
        if table.status == "ended" or not self.present():
            return None
        if table.status == "playing":
            absent = self.to_play() in self.seated() - self.present()
            return ("card", table.game.turn) if absent else None
        if table.terms or table.quick:
            return ("lobby" if table.terms else "quick", None)
        host = table.seats[table.host].player.id
        return None if host in self.present() else ("host", host)

    def check_wait(self):
        if (cause := self.held_up[0]) is None:
            return
        table, waited = self.table, self.now - self.held_up[1]
        kind = cause[0]
        if kind == "quick":
            assert self.now <= self.queued_at + 20 * SECOND
        elif kind == "lobby":
            assert self.now <= (table.terms.not_before or START) + JOIN_SECONDS * SECOND
        elif kind == "host":
            assert waited <= 30 * SECOND
        elif table.options.turn_seconds:
            assert waited <= (table.options.turn_seconds + 60) * SECOND
        elif table.seats[table.game.seat_to_play].autopilot:
            assert clock.due_at(table) <= self.now + table.options.bot_delay_ms
        elif waited >= 120 * SECOND:
            kind, seat = "card with no clock", table.game.seat_to_play
            assert any(self.may(handing_over(player, seat)) for player in self.present())
        self.longest_waits[kind] = max(waited, self.longest_waits.get(kind, 0))

    def may(self, command):
        with suppress(Refusal):
            return step(self.table, self.now, command) is not None
        return False

    def check_start(self):
        for seat in self.table.seats:
            if seat.player.id in self.gave_up | self.removed:
                # A lobby may keep a seat reserved, and then nobody has to wait for it.
                assert self.table.terms
                assert seat.autopilot
        if self.table.quick:
            assert self.seated() <= self.watching | self.before_search
        elif self.table.invited and self.table.options.turn_seconds < 3600:
            assert self.seated() <= self.watching


def handing_over(player, seat):
    return partial(seating.hand_over, player_id=player, number=seat, on=True)


def starting(player):
    return partial(waiting.start, host_id=player, level="easy")


@pytest.mark.parametrize("kind", KINDS)
def test_nobody_waits_for_long_on_the_absent_and_every_table_ends(kind):
    waits, started = set(), 0
    for seed in range(RUNS):
        luck = random.Random(seed)
        crowd = Crowd(KINDS[kind](luck), luck)
        try:
            crowd.join(0)
            for _ in range(luck.choice([5, 20, 80])):
                crowd.act()
                crowd.table = codec.decode("T", codec.encode(crowd.table))
            for who in PEOPLE if seed % 2 else ():
                crowd.disconnect(who)
            # At worst a lobby's three people, at a table with no clock, each idle for a week.
            crowd.pass_time(crowd.now + 22 * DAY)
            result = crowd.view.result
            assert result
            assert (result.cause is None) == (result.reason == "finished")
        except AssertionError as failure:
            failure.add_note(f"seed {seed}: {crowd.view}")
            raise
        waits |= {cause for cause, longest in crowd.longest_waits.items() if longest}
        started += crowd.table.game is not None

    assert started >= RUNS // 4
    assert waits >= EXPECTED_WAITS[kind], "the runs never came to some of the waits"


HOSTED = {"host", "card", "card with no clock"}
EXPECTED_WAITS = dict.fromkeys(KINDS, HOSTED) | {
    "alone with bots": set(),
    "offered": {"host", "quick", "card"},
    "quick": {"quick", "card"},
    "lobby": {"lobby", "card", "card with no clock"},
}
