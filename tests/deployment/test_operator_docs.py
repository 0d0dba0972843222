"""The operator's pages list exactly what the code has."""

import re
from pathlib import Path

from prometheus_client import REGISTRY

import blackbeard_server.support.metrics  # noqa: F401
from blackbeard_server.support.settings import Settings

ROOT = Path(__file__).parents[2]


def rows(page):
    lines = (ROOT / "docs/operators" / page).read_text().splitlines()
    return [
        line.replace("`", "").strip("| ").split(" | ") for line in lines if line.startswith("|")
    ]


def as_written(default):
    return "none" if default in (None, []) else str(default).lower()


def test_every_setting_is_documented_with_its_default():
    documented = {row[0]: row[1] for row in rows("settings.md") if row[0].startswith("BLACKBEARD_")}

    assert documented == {
        f"BLACKBEARD_{name.upper()}": as_written(field.default)
        for name, field in Settings.model_fields.items()
    }


def test_every_metric_is_documented_with_its_type():
    documented = {
        row[0].removesuffix("_total"): row[1]
        for row in rows("monitoring.md")
        if row[0].startswith("blackbeard_")
    }

    ours = [metric for metric in REGISTRY.collect() if metric.name.startswith("blackbeard_")]
    assert documented == {metric.name: metric.type for metric in ours}


def test_every_log_event_is_documented_with_its_level():
    documented = {
        (row[1], event)
        for row in rows("monitoring.md")
        if row[1] in ("info", "warning", "error")
        for event in row[0].split(", ")
    }

    source = "".join(path.read_text() for path in (ROOT / "server").rglob("*.py"))
    calls = re.findall(r'log\.(info|warning|error|exception)\(\s*"(\w+)"', source)
    assert documented == {(level.replace("exception", "error"), event) for level, event in calls}
