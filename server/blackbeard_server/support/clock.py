"""The time that all nodes share."""

import time

_SLEW_MS = 100


class Clock:
    """Redis's milliseconds since the epoch, kept between readings by the monotonic clock."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self._corrected = False

    def now(self) -> int:
        return int((time.monotonic() + self._offset) * 1000)

    def earliest(self) -> int:
        """The least that the next reading should be: a big step back would freeze every table."""
        return Clock.now(self) - _SLEW_MS if self._corrected else 0

    def correct(self, redis_seconds: float, asked_at: float) -> None:
        """Takes a reading of Redis's clock, asked for at the monotonic time `asked_at`."""
        # Redis read its clock between then and now, so any offset in this range may be right.
        lowest, highest = redis_seconds - time.monotonic(), redis_seconds - asked_at
        self._offset = min(max(self._offset, lowest), highest)
        self._corrected = True
