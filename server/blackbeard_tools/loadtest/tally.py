"""What a load test saw, and what that says about where the limit is."""

import math
from collections import Counter
from dataclasses import dataclass

from blackbeard_tools.loadtest.trouble import Cause, Trouble

_BUSY_CPU = 0.85
_LATE_MS = 20
_KEPT_UP = 0.95


class Timings:
    """Kept to three figures, so that an hour's take no more room than a minute's."""

    def __init__(self) -> None:
        self._counts: Counter[float] = Counter()

    def __len__(self) -> int:
        return self._counts.total()

    def add(self, seconds: float) -> None:
        self._counts[float(f"{seconds * 1000:.3g}")] += 1

    def percentile_ms(self, percent: float) -> float | None:
        remaining = math.ceil(len(self) * percent / 100)
        for milliseconds, count in sorted(self._counts.items()):
            remaining -= count
            if remaining <= 0:
                return milliseconds
        return None


@dataclass(frozen=True)
class Finding:
    cause: Cause
    message: str
    count: int = 1


@dataclass(frozen=True)
class Summary:
    """Its fields are those of `--json`."""

    tables_asked: int
    tables: int
    connections: int
    seconds: float
    moves: int
    moves_per_second: float
    latency_ms: dict[str, float | None]
    generator_cpu: float
    unended_tables: int
    findings: list[Finding]


class Tally:
    def __init__(self) -> None:
        self.latencies = Timings()
        self.lateness = Timings()
        """Of this process's own timers."""
        self.moves_due = 0
        self.seconds = 0.0
        self.cpu_seconds = 0.0
        self._troubles: Counter[tuple[Cause, str]] = Counter()

    @property
    def cpu(self) -> float:
        return self.cpu_seconds / self.seconds if self.seconds else 0

    def note(self, trouble: Trouble) -> None:
        self._troubles[trouble.cause, trouble.text] += 1

    @property
    def troubles(self) -> list[Finding]:
        return [Finding(*trouble, count) for trouble, count in self._troubles.most_common()]

    def judge_pace(self) -> list[Finding]:
        if self.cpu > _BUSY_CPU:
            message = f"This process used {self.cpu:.0%} of a core. Run several, with fewer tables."
            return [Finding("generator", message)]
        if (late := self.lateness.percentile_ms(90) or 0) > _LATE_MS:
            message = f"This process's timers ran {late:g} ms late. Run it on an idle machine."
            return [Finding("generator", message)]
        if (moves := len(self.latencies)) < self.moves_due * _KEPT_UP:
            message = f"Only {moves / self.moves_due:.0%} of the moves due were played."
            return [Finding("server_speed", message)]
        return []
