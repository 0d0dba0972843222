"""What is asked of a client in every game, whatever the fault."""

from blackbeard_tools.certify.faults import Breach
from blackbeard_tools.certify.transcript import Frame

_PLAY_WHAT_IS_OFFERED = (
    "Play only while `you.legal` has cards, and send one of them with the `view.turn.number` of "
    "the same update. When you send a play again, change neither."
)
_FOLLOW_THE_REFERENCE = (
    "Send only what docs/clients/reference.md lists. The message names the field."
)
_MISTAKES = {
    "invalid_json": "Send one JSON object in each frame.",
    "unknown_type": _FOLLOW_THE_REFERENCE,
    "invalid_request": _FOLLOW_THE_REFERENCE,
    "unsupported_protocol": 'Send `"protocol": 1` in `hello`.',
    "hello_required": "Send `hello` first on every connection, before all that you send again.",
    "table_not_found": "Join the table whose id is in BLACKBEARD_TABLE.",
    "not_seated": "Send `join_table` before you play.",
    "not_your_turn": _PLAY_WHAT_IS_OFFERED,
    "card_not_in_hand": _PLAY_WHAT_IS_OFFERED,
    "must_follow": _PLAY_WHAT_IS_OFFERED,
}
"""The refusals that no race can explain, and how to mend each."""


class Referee:
    """Reads what the real server says to the client, with deltas merged and no fault in it."""

    def __init__(self, table: str) -> None:
        self.seated = False
        self.turn = -1
        self.over = False
        self._table = table
        self._player: str | None = None

    def judge(self, frame: Frame) -> None:
        if frame["type"] == "welcome":
            if self.seated and frame["player"]["id"] != self._player:
                remedy = "Keep the `token` from `welcome`, and send it in every later `hello`."
                raise Breach("It came back as a new guest, who has no seat.", remedy)
            self._player = frame["player"]["id"]
        elif frame["type"] == "error" and frame["code"] in _MISTAKES:
            finding = f"It was refused with `{frame['code']}`: {frame['message']}"
            raise Breach(finding, _MISTAKES[frame["code"]])
        elif frame["type"] == "update":
            self._judge_update(frame)

    def _judge_update(self, update: Frame) -> None:
        if update["table"] != self._table:
            raise Breach("It went to another table.", _MISTAKES["table_not_found"])
        if not (you := update["you"]):
            return
        view = update["view"]
        self.seated = True
        self.turn = view["turn"]["number"] if view["turn"] else self.turn
        self.over = view["result"] is not None
        if view["seats"][you["seat"]]["autopilot"] and not self.over:
            remedy = "Play each card yourself: send neither `autopilot` nor `leave_table`."
            raise Breach("It handed its seat to a bot.", remedy)
