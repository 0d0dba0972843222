"""What a client must do. docs/clients/certify.md lists the same names."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from blackbeard_tools.certify import additions, faults, outages, refusals, views


@dataclass(frozen=True)
class Requirement:
    name: str
    demand: str
    fault: Callable[[], faults.Fault]
    remedy: str
    rounds: int = 1


GAME = Requirement(
    "game",
    "plays a whole game and exits",
    faults.Fault,
    "Connect to BLACKBEARD_URL, send `hello`, and `join_table` with BLACKBEARD_TABLE. Play a card "
    "of `you.legal` whenever it has any, and exit with status 0 once `view.result` is set.",
    rounds=2,
)

_OTHERS = (
    Requirement(
        "drop-before-commit",
        "plays a card again that was lost with the link",
        outages.DropBeforeCommit,
        "When the link drops, connect again, send `hello` with your token, then `watch`. If the "
        "resync shows your turn, play, even if you had already sent a card for that turn.",
    ),
    Requirement(
        "drop-after-commit",
        "carries on when its card counted but the link dropped",
        outages.DropAfterCommit,
        "A reply never comes on a later connection. After `hello` and `watch`, send the request "
        "again as it was, or forget it and act on the resync.",
    ),
    Requirement(
        "withheld-reply",
        "does not wait for ever for a reply",
        outages.WithheldReply,
        "Give each request a timeout, and then reconnect and send it again. Or act on updates "
        "alone, without waiting for `ok`.",
    ),
    Requirement(
        "silence",
        "notices a link that has gone silent",
        outages.Silence,
        "Send `ping` after some seconds of quiet. If nothing comes back, abandon the socket "
        "without waiting for it to close, and connect again.",
    ),
    Requirement(
        "restart",
        "comes back after close code 1012",
        outages.Restart,
        "1012 means that the node is restarting. Connect again, and keep trying if that fails.",
    ),
    Requirement(
        "back-off",
        "backs off after close code 1013",
        outages.FullNode,
        "Keep trying, but wait between attempts: a random time under a limit that doubles. Reset "
        "the limit at `welcome`, not when the socket opens.",
    ),
    Requirement(
        "retry",
        "waits for `retry_after_ms`, and sends the request again",
        partial(refusals.RefuseOnce, "unavailable"),
        "When an error has `retry_after_ms`, wait that long and send the same request again.",
    ),
    Requirement(
        "retry-delay",
        "takes each wait from its error, not from a constant",
        refusals.RefuseTwice,
        "No fixed delay fits every refusal. Wait for the `retry_after_ms` of each, or longer.",
    ),
    Requirement(
        "stale-turn",
        "carries on when another card got there first",
        refusals.Overtaken,
        "`stale_turn` is no bug: the clock or another device played first. Drop that play, and "
        "act on the newest update.",
    ),
    Requirement(
        "table-error",
        "watches again after a table's error",
        refusals.TableError,
        "An error that has a `table` answers no request, and may have ended your watch. Send "
        "`watch` again, and give the table up only if that is refused.",
    ),
    Requirement(
        "lower-seq",
        "accepts a resync that goes back in time",
        views.Rollback,
        "An update with `resync` replaces all that you hold, whatever its `seq`. That includes "
        "any note of which turns you have played.",
    ),
    Requirement(
        "null-in-delta",
        "lets a delta set a field to null",
        views.BriefPause,
        "Each field that a delta has replaces yours, even if it is null. Merge while it is still "
        "JSON: most generated classes cannot tell a null field from an absent one.",
    ),
    Requirement(
        "unknown-fields",
        "ignores fields that it does not know",
        additions.UnknownFields,
        "Set your JSON decoder to ignore unknown keys, at every depth.",
    ),
    Requirement(
        "unknown-events",
        "ignores events that it does not know",
        additions.UnknownEvents,
        "Skip an event of an unknown `type`, and still apply the rest of its update.",
    ),
    Requirement(
        "unknown-messages",
        "ignores messages that it does not know",
        additions.UnknownMessages,
        "Look at `type` before all else, and skip the frame if it is new to you. Find a reply by "
        "its `re`: it need not be the next frame.",
    ),
    Requirement(
        "unknown-codes",
        "handles an error code that it does not know",
        partial(refusals.RefuseOnce, "becalmed"),
        "Read `code` as a string. Let `retry_after_ms` decide whether to send a request again, "
        "and how soon, whatever the code.",
    ),
    Requirement(
        "unknown-values",
        "tolerates enum values that it does not know",
        additions.UnknownValues,
        "Read enums as strings, or give each an unknown case. Tell that the game is over from "
        "`view.result`, and that it is your turn from `you.legal`.",
    ),
)

REQUIREMENTS = {requirement.name: requirement for requirement in (GAME, *_OTHERS)}
