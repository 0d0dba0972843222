"""How this node is doing, for those who decide whether it takes new work."""

from dataclasses import dataclass

from blackbeard_protocol.errors import Refusal

OVERLOAD_RETRY_SECONDS = 5


@dataclass
class NodeStatus:
    draining: bool = False
    overloaded: bool = False

    def check_room_for_table(self) -> None:
        if self.overloaded:
            message = "This node is too busy to open a table. Wait, and ask again."
            raise Refusal(
                "unavailable",
                message,
                retry_after_ms=OVERLOAD_RETRY_SECONDS * 1000,
                reason="overloaded",
            )
