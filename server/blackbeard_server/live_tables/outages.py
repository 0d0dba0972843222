"""When this node last came back in reach of each partition, as its sweeps have seen it."""

import time

from blackbeard_server.store.redis import keys
from blackbeard_server.support.clock import Clock

_SILENT_SECONDS = 2
"""Sweeps come every half second. A longer silence means that Redis or this node stood still."""


class Outages:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._back_at = [0] * keys.PARTITIONS
        self._failing: set[int] = set()
        self._unheard: set[int] = set()
        self._expected_since = 0.0

    def start(self) -> None:
        """A node's start counts as the end of an outage, since no other may have been running.

        It must follow the first heartbeat, which sets the clock.
        """
        self._back_at = [self._clock.now()] * keys.PARTITIONS
        self.expect_sweep()

    def back_at(self, table_id: str) -> int:
        """The last time at which the table was out of reach, which may be now."""
        partition, now = keys.partition_of(table_id), self._clock.now()
        # After a step back of the clock, a time to come would excuse every deadline until then.
        self._back_at[partition] = min(self._back_at[partition], now)
        return now if self._is_away(partition) else self._back_at[partition]

    def is_all_in_reach(self) -> bool:
        return not self._failing

    def expect_sweep(self) -> None:
        """Called as a sweep ends, so that a shard which held it up is not held against the rest."""
        self._unheard = set(range(keys.PARTITIONS))
        self._expected_since = time.monotonic()

    def answered(self, partition: int) -> None:
        if self._is_away(partition):
            self._back_at[partition] = self._clock.now()
        self._failing.discard(partition)
        self._unheard.discard(partition)

    def failed(self, partition: int) -> None:
        self._failing.add(partition)

    def _is_away(self, partition: int) -> bool:
        overdue = time.monotonic() - self._expected_since > _SILENT_SECONDS
        return partition in self._failing or (overdue and partition in self._unheard)
