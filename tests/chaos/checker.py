"""Judges games from what their clients sent and heard. It imports nothing of ours.

A game is `{"table", "histories", "record"}`. The record is what anyone may fetch after the end.
It is no more trusted than the rest: every frame that every client heard must agree with it.
"""

import json
import re
from collections import Counter
from typing import NamedTuple

PROMISES = {
    "lost": "No acknowledged move was lost",
    "twice": "No move was applied twice",
    "disagree": "All clients agree",
    "leak": "No hand leaked",
    "unended": "Every game ended",
    "refused": "No sound request was refused",
    "feed": "Each lobby table ended once in the feed",
    "statistics": "Each player's statistics are what the records say",
    "rating": "Each game changed each rating once",
    "archive": "Each game is in the archive and its season once",
    "seated": "Each entrant had one seat in each game",
    "counted": "Each tournament counted each deal once",
}

_CARD = re.compile(r"\b[BFSPJ]\d{1,2}\b")
_CARDS_A_ROUND = 60
_POINTS_A_ROUND = 25
# All that a client can be told when it is merely late.
_FAIR_REFUSALS = ("unavailable", "rate_limited", "stale_turn", "wrong_status")


class Finding(NamedTuple):
    promise: str
    table: str
    detail: str


def check_game(game):
    table, record = game["table"], game["record"]
    if record is None or record["result"]["reason"] != "finished":
        return [Finding("unended", table, "the game did not finish")]
    changes = {}
    faults = list(_check_record(record))
    for number, history in enumerate(game["histories"]):
        found = _Witness(record, changes).check(history)
        faults += [(promise, f"client {number}: {detail}") for promise, detail in found]
    return [Finding(promise, table, detail) for promise, detail in faults]


def check_feed(notices, games):
    """`games` are those that the lobby opened."""
    endings = [notice for notice in notices if notice["type"] == "table_ended"]
    totals = {game["table"]: game["record"] and game["record"]["totals"] for game in games}
    told = {table: [] for table in totals}
    for notice in endings:
        told.setdefault(notice["table"], []).append(notice["totals"])
    return [
        Finding("feed", table, f"the feed gives the totals {found}")
        for table, found in told.items()
        if found != [totals.get(table)]
    ]


def _check_record(record):
    if [sum(row) for row in record["scores"]] != [_POINTS_A_ROUND] * record["options"]["rounds"]:
        yield "unended", f"the scores are {record['scores']}"
    for number, each in enumerate(record["rounds"], 1):
        dealt = Counter((seat, card) for seat, hand in enumerate(each["hands"]) for card in hand)
        played = Counter((play["seat"], play["card"]) for play in each["plays"])
        if played != dealt or len({card for _, card in played}) != _CARDS_A_ROUND:
            yield "twice", f"round {number} did not play each dealt card once"


class _Witness:
    """Goes through one client's history. `changes` is shared: what each `seq` was seen to be."""

    def __init__(self, record, changes):
        self._record = record
        self._changes = changes
        self._plays = [
            {name: value for name, value in play.items() if name != "at"}
            for each in record["rounds"]
            for play in each["plays"]
        ]
        self._seat = None
        self._requests = {}
        self._view = {}
        self._seq = -1
        self._turn = 0
        self._acknowledged = -1
        self._following = False

    def check(self, history):
        for kind, text in history:
            if kind == "connected":
                self._following = False
            elif kind == "sent":
                request = json.loads(text)
                self._requests[request["id"]] = request
            else:
                if self._record["seed"] in text:
                    yield "leak", "a frame holds the seed"
                frame = json.loads(text)
                yield from (self._update if frame["type"] == "update" else self._reply)(frame)
        ending = [self._view.get(name) for name in ("result", "scores")]
        if ending != [self._record["result"], self._record["scores"]]:
            yield "unended", "never saw the end that the record has"
        asked = {(r["turn"], r["card"]) for r in self._requests.values() if r["type"] == "play"}
        for turn, play in enumerate(self._plays):
            own = (play["seat"], play["by"]) == (self._seat, "player")
            if own and (turn, play["card"]) not in asked:
                yield "twice", f"never asked for {play['card']} at turn {turn}"

    def _reply(self, frame):
        request = self._requests.get(frame["re"], {})
        if frame["type"] == "welcome":
            people = [seat["player"]["id"] for seat in self._record["seats"]]
            if frame["player"]["id"] in people:
                self._seat = people.index(frame["player"]["id"])
        if named := _cards_in(frame | {"token": None}) - set(self._hand()):
            yield "leak", f"a reply names {sorted(named)}"
        if frame["type"] == "error" and frame["code"] not in _FAIR_REFUSALS:
            yield "refused", f"{request.get('type')} got {frame['code']}"
        if request.get("type") != "play" or frame.get("retry_after_ms"):
            return
        turn, card = request["turn"], request["card"]
        stands = [(p["seat"], p["card"]) for p in self._plays[turn:][:1]] == [(self._seat, card)]
        if frame["type"] == "ok":
            self._acknowledged = max(self._acknowledged, turn)
            if not stands:
                yield "lost", f"{card} at turn {turn} got ok, and is not in the record"
            if self._turn <= turn:
                yield "lost", f"{card} at turn {turn} got ok before any update showed it"
        elif stands:
            yield "refused", f"{card} at turn {turn} is in the record, and got {frame['code']}"

    def _update(self, frame):
        seq, before = frame["seq"], self._turn
        view = self._view = frame["view"] if frame["resync"] else self._view | frame["view"]
        on_the_table = [card for trick in view["tricks"] for card in trick["cards"]]
        on_the_table += view["trick"]["cards"] if view["trick"] else []
        turn = self._turn = _CARDS_A_ROUND * len(view["scores"]) + len(on_the_table)

        if frame["resync"]:
            if seq < self._seq:
                yield "lost", f"went back from seq {self._seq} to {seq}"
        elif seq != self._seq + 1 or not self._following:
            yield "twice" if seq <= self._seq else "disagree", f"seq {seq} followed {self._seq}"
        else:
            cards = [event for event in frame["events"] if event["type"] == "card_played"]
            if cards != [{"type": "card_played", **play} for play in self._plays[before:turn]]:
                yield "twice", f"seq {seq} announces other cards than the record has"
            if self._changes.setdefault((seq, "events"), frame["events"]) != frame["events"]:
                yield "disagree", f"another client had other events at seq {seq}"
        self._seq, self._following = seq, True

        if turn <= self._acknowledged:
            yield "lost", f"seq {seq} lacks the acknowledged turn {self._acknowledged}"
        if self._changes.setdefault((seq, "view"), view) != view:
            yield "disagree", f"another client had another view at seq {seq}"
        if on_the_table != [play["card"] for play in self._this_round()]:
            yield "disagree", f"seq {seq} shows other cards than the record has"
        yield from self._secrecy(frame)

    def _secrecy(self, frame):
        seq, you, hand = frame["seq"], frame["you"], self._hand()
        # The last trick stays in sight into the next round.
        seats = len(self._record["seats"])
        taken = self._turn - self._turn % seats
        last_trick = self._plays[max(0, taken - seats) : taken]
        public = {play["card"] for play in last_trick + self._this_round()}
        own = None if self._seat is None else (self._seat, hand)
        if shown := (_cards_in(frame | {"you": None}) - public) | (_cards_in(you) - set(hand)):
            yield "leak", f"seq {seq} shows {sorted(shown)}"
        elif (you and (you["seat"], you["hand"])) != own:
            yield "disagree", f"seq {seq} has the wrong seat or hand"

    def _this_round(self):
        return self._plays[self._turn - self._turn % _CARDS_A_ROUND : self._turn]

    def _hand(self):
        """What this client's seat holds, by the record, at the turn that it has reached."""
        if self._seat is None or not self._view.get("round") or self._view["result"]:
            return []
        played = {play["card"] for play in self._this_round()}
        dealt = self._record["rounds"][self._view["round"] - 1]["hands"][self._seat]
        return [card for card in dealt if card not in played]


def _cards_in(value):
    return set(_CARD.findall(json.dumps(value)))
