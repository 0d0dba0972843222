"""`@pytest.mark.needs("node", "browser")` marks tests that use a program of `PROGRAMS`.

Without the program they are left out, and the summary says so. Under `--leave-nothing-out`,
which CI passes, any skipped test fails the run.
"""

import shutil
from collections import Counter
from pathlib import Path

import pytest

PRIVATE_TOOLS = Path(__file__).parents[2] / ".tools"
PROGRAMS = {
    "node": ["node"],
    "browser": [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    "firefox": ["firefox-esr", "firefox"],
    "geckodriver": ["geckodriver", PRIVATE_TOOLS / "geckodriver/bin/geckodriver"],
    "webkit": ["WebKitWebDriver"],
    "xvfb": ["Xvfb"],
    "dart": ["dart", PRIVATE_TOOLS / "dart/bin/dart"],
    "caddy": ["caddy", PRIVATE_TOOLS / "caddy/bin/caddy"],
    "nginx": ["nginx", "/usr/sbin/nginx"],
    "promtool": ["promtool"],
}
ADVICE = {
    "node": "install Node.js 20 or later, with npm",
    "browser": "install Chromium or Chrome",
    "firefox": "install Firefox",
    "geckodriver": "install geckodriver, which drives Firefox",
    "webkit": "install WebKitGTK's WebDriver",
    "xvfb": "install Xvfb, WebKit's screen",
    "dart": "install the Dart SDK",
    "caddy": "install Caddy, the compose file's proxy",
    "nginx": "install nginx",
    "promtool": "install Prometheus",
}


def find(tool: str) -> str | None:
    """The path of the tool's program, if this machine has it."""
    return next(filter(None, map(shutil.which, PROGRAMS[tool])), None)


def pytest_addoption(parser):
    parser.addoption("--leave-nothing-out", action="store_true", help="fail if a test is skipped")


def pytest_configure(config):
    config.addinivalue_line("markers", f"needs(*tools): needs some of {', '.join(PROGRAMS)}")


def pytest_collection_modifyitems(items):
    for item in items:
        for marker in item.iter_markers("needs"):
            for tool in marker.args:
                if not find(tool):
                    item.add_marker(pytest.mark.skip(f"no {tool} was found; {ADVICE[tool]}"))


def _skipped(config) -> list:
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    return reporter.stats.get("skipped", []) if reporter else []


def pytest_terminal_summary(terminalreporter, config):
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in _skipped(config))
    for reason, count in reasons.items():
        tests = "1 test" if count == 1 else f"{count} tests"
        terminalreporter.write_line(f"Left out {tests}: {reason}.", yellow=True)


def pytest_sessionfinish(session):
    if session.config.getoption("--leave-nothing-out") and _skipped(session.config):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
