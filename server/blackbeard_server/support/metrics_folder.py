"""The folder in which prometheus-client keeps each worker's figures, for any worker to add up."""

import os
from collections.abc import Iterable
from pathlib import Path

from prometheus_client import Gauge, values
from prometheus_client.multiprocess import mark_process_dead

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


class MetricsFolder:
    """Must be made before any metric. It is temporary, so a cleaner may remove it at any time."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)
        self._generation = 0
        self._files: set[Path] = set()
        self._make()
        values.ValueClass = values.MultiProcessValue(self._name)  # type: ignore[no-untyped-call]

    def restore(self, gauges: Iterable[Gauge]) -> None:
        """Writes new files if ours are gone. Gauges are carried over, and counters start again."""
        files = set(self._path.glob(f"*_{self._name()}.db"))
        if files and files >= self._files:
            self._files = files
            return
        readings = [(g, sample) for g in gauges for m in g.collect() for sample in m.samples]
        self._make()
        forget_gauges(os.getpid(), str(self._path))
        self._generation += 1  # The library opens new files when its process has a new name.
        self._files = set()
        for gauge, sample in readings:
            (gauge.labels(**sample.labels) if sample.labels else gauge).set(sample.value)

    def _name(self) -> str:
        return f"{os.getpid()}-{self._generation}"

    def _make(self) -> None:
        self._path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._path.lstat().st_uid not in (0, os.geteuid()):
            raise PermissionError(f"Another user has made {self._path}.")


def forget_gauges(pid: int, folder: str) -> None:
    mark_process_dead(f"{pid}-*", folder)  # type: ignore[no-untyped-call]
