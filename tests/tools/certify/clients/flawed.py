"""A correct client, but for the one flaw that its argument names."""

import json
import os
import sys
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

FLAW = sys.argv[1]
URL = os.environ["BLACKBEARD_URL"]
TABLE = os.environ["BLACKBEARD_TABLE"]
MESSAGES = {"welcome", "pong", "ok", "error", "update", "inbox"}
EVENTS = {"round_started", "card_played", "trick_taken", "round_ended", "game_ended"}
QUIET_SECONDS = 3
FIXED_DELAYS = {"retries at once": 0, "retries after 4 s": 4}


class Player:
    token = None
    update = None
    unanswered = None
    played = -1
    failures = 0

    def run(self):
        while True:
            try:
                with connect(URL, proxy=None, ping_interval=None, close_timeout=0) as self.socket:
                    self.converse()
            except InvalidStatus:
                assert FLAW != "tries to reconnect only once"
            except (ConnectionClosed, TimeoutError):
                pass
            if FLAW != "reconnects without a pause":
                time.sleep(min(0.1 * 2**self.failures, 1))
                self.failures += 1

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def converse(self):
        self.send("hello", protocol=1, token=self.token, deltas=True, inbox=True)
        self.send("join_table", table=TABLE)
        if FLAW not in ("waits for each ok", "sends a lost card at the next turn"):
            self.unanswered = None
        for message in self.messages():
            self.be_fussy(message)
            match message["type"]:
                case "welcome":
                    self.failures = 0
                    self.token = None if FLAW == "forgets its token" else message["token"]
                case "update":
                    self.take(message)
                case "ok" if message["re"] == "play":
                    self.unanswered = None
                case "error" if message["table"]:
                    if FLAW != "ignores a table's error":
                        self.send("watch", table=message["table"])
                case "error":
                    self.refused(message)
            self.act()

    def messages(self):
        while True:
            for last_chance in (False, True):
                with suppress(TimeoutError):
                    yield json.loads(self.socket.recv(QUIET_SECONDS))
                    break
                if FLAW != "has no heartbeat":
                    if last_chance:
                        return
                    self.send("ping")

    def be_fussy(self, message):
        if FLAW == "refuses unknown messages":
            assert message["type"] in MESSAGES
        if FLAW == "refuses unknown fields" and message["type"] == "ok":
            assert set(message) == {"type", "re", "table"}
        for event in message.get("events", ()):
            if FLAW == "refuses unknown events":
                assert event["type"] in {*EVENTS, "seat_changed"}
            if FLAW == "refuses unknown values":
                assert event.get("by") in (None, "player", "bot", "timeout", "autopilot")

    def take(self, update):
        if FLAW == "drops old updates" and self.update and update["seq"] < self.update["seq"]:
            return
        if not update["resync"]:
            if FLAW == "skips null in a delta":
                update["view"] = {k: v for k, v in update["view"].items() if v is not None}
            update["view"] = self.update["view"] | update["view"]
        elif FLAW != "never plays a turn twice":
            self.played = -1
        self.update = update

    def refused(self, error):
        known = error["code"] in ("unavailable", "rate_limited")
        if error["retry_after_ms"] is not None and (known or FLAW != "retries by code"):
            time.sleep(FIXED_DELAYS.get(FLAW, error["retry_after_ms"] / 1000))
            self.send("play", **self.unanswered)
        else:
            assert FLAW != "gives up at any refusal", error
            self.unanswered = None

    def act(self):
        if not self.update:
            return
        view, legal = self.update["view"], self.update["you"]["legal"]
        if view["result"]:
            self.finish()
        if not legal or view["turn"]["number"] <= self.played:
            return
        if self.unanswered and FLAW == "waits for each ok":
            return
        card = legal[0]
        if FLAW == "sends a lost card at the next turn" and self.unanswered:
            if not self.update["resync"] and self.played >= 0:
                return
            card = self.unanswered["card"]
        if FLAW == "ignores what is legal":
            card = self.update["you"]["hand"][-1]
        if FLAW == "leaves it to autopilot":
            self.send("autopilot", table=TABLE, on=True)
        self.played = view["turn"]["number"]
        self.unanswered = {"id": "play", "table": TABLE, "turn": self.played, "card": card}
        self.send("play", **self.unanswered)

    def finish(self):
        while FLAW == "never exits":
            time.sleep(1)
        if FLAW != "prints nothing":
            print(json.dumps(self.update["view"]), flush=True)
        os._exit(3 if FLAW == "exits with an error" else 0)


Player().run()
