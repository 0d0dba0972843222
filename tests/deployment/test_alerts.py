"""The alert rules, run by Prometheus's own tool on series that a fresh node really exports."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.harness import needs
from tests.harness.launch import BLACKBEARD, launch

RULES = Path(__file__).parents[2] / "server/alerts.yml"
DASHBOARD = RULES.with_name("dashboard.json")
UNAVAILABLE = 'blackbeard_refusals_total{code="unavailable"}'
FAILED_POSTS = 'blackbeard_webhook_attempts_total{outcome="failed"}'
FAST, SLOW, ALL = (f'blackbeard_commit_seconds_bucket{{le="{s}"}}' for s in (0.01, 0.5, "+Inf"))
OLD, NEW = (f'blackbeard_build_info{{version="{version}"}}' for version in "12")
BACKLOG, ARCHIVED = "blackbeard_archive_backlog", "blackbeard_archived_games_total"
STEADY = "0+100x70"

# Samples a half-minute apart, the minute at which to look, and the one alert that is then due.
CASES = [
    ({'up{job="blackbeard"}': "1 0x9"}, 4, "Down"),
    ({'up{job="blackbeard"}': "1 1 1 0 0 1"}, 2, None),
    ({"blackbeard_ready": "1 0x9"}, 4, "RedisAway"),
    ({"blackbeard_ready": "1 1 1 1 0"}, 2, None),
    ({"blackbeard_store_emptied_total": "0 1x70"}, 30, "StoreEmptied"),
    ({'blackbeard_http_errors_total{code="internal"}': "0 1 1"}, 1, "Fault"),
    ({'blackbeard_http_errors_total{code="not_found"}': STEADY}, 5, None),
    ({"blackbeard_webhook_backlog_age_seconds": "0+30x70"}, 32, "WebhooksBehind"),
    ({"blackbeard_webhook_backlog_age_seconds": "0+30x50 0x20"}, 32, None),
    ({UNAVAILABLE: STEADY}, 4, "Unavailable"),
    ({UNAVAILABLE: "0 0 0 0 0 0 9 9 9"}, 4, None),
    ({"blackbeard_out_of_files": "0 1 0 0 0"}, 2, "OutOfFiles"),
    ({'blackbeard_refusals_total{code="internal"}': "0 1 1"}, 1, "Fault"),
    ({"blackbeard_overloaded": "0x4 1x5"}, 5, "Overloaded"),
    ({"blackbeard_overloaded": "0x9 1"}, 5, None),
    ({FAST: "0x70", SLOW: STEADY, ALL: STEADY}, 7, "SlowCommits"),
    ({FAST: STEADY, SLOW: STEADY, ALL: STEADY}, 7, None),
    ({FAILED_POSTS: STEADY}, 32, "WebhooksFailing"),
    ({FAILED_POSTS: "0 3x70"}, 32, None),
    ({BACKLOG: "0 1x70", ARCHIVED: "9x70"}, 12, "ArchiveBehind"),
    ({BACKLOG: "20000x70", ARCHIVED: STEADY}, 12, "ArchiveBehind"),
    ({BACKLOG: "5x70", ARCHIVED: STEADY}, 12, None),
    ({BACKLOG: "0x70", ARCHIVED: "9x70"}, 12, None),
    ({OLD: "1x130", NEW: "1x130"}, 62, "MixedVersions"),
    ({OLD: "1x20", NEW: "1x130"}, 62, None),
]


def as_promtool_test(series, minute, alert):
    due = [{"labels": f'{{alertname="Blackbeard{alert}"}}', "value": 1}] if alert else []
    firing = 'count by (alertname) (ALERTS{alertstate="firing"})'
    return {
        "interval": "30s",
        "input_series": [{"series": name, "values": values} for name, values in series.items()],
        "promql_expr_test": [{"expr": firing, "eval_time": f"{minute}m", "exp_samples": due}],
    }


@pytest.mark.needs("promtool")
def test_each_alert_fires_for_its_trouble_and_not_for_a_blip(tmp_path):
    tests = [as_promtool_test(*case) for case in CASES]
    plan = {"rule_files": [str(RULES)], "evaluation_interval": "30s", "tests": tests}
    (tmp_path / "plan.yml").write_text(yaml.safe_dump(plan))

    command = [needs.find("promtool"), "test", "rules", tmp_path / "plan.yml"]
    done = subprocess.run(command, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    tried = {alert for *_, alert in CASES if alert}
    assert set(re.findall(r"alert: Blackbeard(\w+)", RULES.read_text())) == tried


@pytest.mark.needs("promtool")
def test_each_query_of_the_dashboard_parses(tmp_path):
    panels = json.loads(DASHBOARD.read_text())["panels"]
    rules = [{"record": "query", "expr": t["expr"]} for panel in panels for t in panel["targets"]]
    (tmp_path / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "a", "rules": rules}]}))

    command = [needs.find("promtool"), "check", "rules", "--lint=none", tmp_path / "rules.yml"]
    done = subprocess.run(command, capture_output=True, text=True)

    assert f"SUCCESS: {len(rules)} rules" in done.stdout, done.stdout + done.stderr


async def test_a_fresh_node_exports_every_series_that_the_rules_read_and_its_version(redis):
    async with launch("--redis-url", redis.url) as node:
        exported = (await node.get("/metrics")).text
        [started] = node.logged("node_started")

    for series in re.findall(
        r"blackbeard_\w+(?:\{.*?\})?", RULES.read_text() + DASHBOARD.read_text()
    ):
        assert f"\n{series}" in exported
    assert f"{UNAVAILABLE} 0.0" in exported
    printed = subprocess.check_output([*BLACKBEARD, "--version"], text=True)
    assert printed == f"blackbeard {started['version']}\n"
    assert f'blackbeard_build_info{{version="{started["version"]}"}} 1.0' in exported
