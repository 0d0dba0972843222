"""A table with no server around it, whose time the test moves."""

from functools import partial

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.table import clock, play, seating
from blackbeard_server.table.opening import open_table
from blackbeard_server.table.presence import set_presence
from blackbeard_server.table.projection import view_of
from blackbeard_server.table.state import Player
from blackbeard_server.table.step import replay, step

START = 1_800_000_000_000


def person(number):
    return Player(f"p{number}", f"Player {number}")


class Scene:
    def __init__(self, table):
        self.table = table
        self.now = START
        self.events = []
        self.move = None
        self.watching = set()

    @classmethod
    def seated(cls, people, bots=0, empty=0, seed="seed", **options):
        """Those people are in the first seats, and connected."""
        levels = [None] * (people + empty) + ["normal"] * bots
        scene = cls(open_table("TABLE", seed, START, OptionsRequest(**options), levels))
        for number in range(people):
            scene.join(number)
        return scene

    @property
    def view(self):
        return view_of(self.table)

    def do(self, *commands):
        """Gives the events, or None if nothing changed."""
        change = step(self.table, self.now, *commands)
        if change is None:
            return None
        # Followers rely on this, so every test of a table holds it.
        assert change.move is None or replay(change.move) == change.table
        self.move = change.move
        self.table = change.table
        self.events += change.events
        return change.events

    def join(self, number, **fields):
        self.watching.add(f"p{number}")
        return self.do(partial(seating.join, player=person(number), **fields), self._presence())

    def connect(self, number):
        self.watching.add(f"p{number}")
        return self.do(self._presence())

    def disconnect(self, number):
        self.watching.discard(f"p{number}")
        return self.do(self._presence())

    def autopilot(self, number, on):
        return self.do(partial(play.set_autopilot, player_id=f"p{number}", on=on))

    def play(self, card=None):
        """The person to play does so."""
        game = self.table.game
        card = card or game.legal_cards()[0]
        player_id = self.table.seats[game.seat_to_play].player.id
        return self.do(partial(play.play, player_id=player_id, turn=game.turn, card=card))

    def play_until_turn_of(self, seat):
        while self.view.turn.seat != seat:
            self.wake() if self.table.seats[self.view.turn.seat].bot else self.play()

    def wake(self):
        """Moves on to when the table is due, and gives the events."""
        self.now = max(self.now, clock.due_at(self.table))
        if clock.bot_due(self.table, self.now):
            game = self.table.game
            return self.do(partial(clock.play_for_seat, game=game, card=game.legal_cards()[0]))
        return self.do(clock.stop_waiting)

    def _presence(self):
        return partial(set_presence, node="node", watching=self.watching)
