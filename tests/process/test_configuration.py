import os

import pytest

from blackbeard_server.process.configuration import misspelt_variables, read_settings
from blackbeard_server.support.failure import Failure


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("BLACKBEARD_")]:
        monkeypatch.delenv(name)


def test_a_flag_wins_over_its_variable(monkeypatch):
    monkeypatch.setenv("BLACKBEARD_PORT", "9000")
    monkeypatch.setenv("BLACKBEARD_WORKERS", "3")

    settings = read_settings(port="0", workers=None)

    assert (settings.port, settings.workers) == (0, 3)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ({"port": "http"}, "--port is not valid: .*integer"),
        ({"port": "70000"}, "--port is not valid: .*65535"),
        ({"workers": "0"}, "--workers is not valid: .* 1"),
        ({"redis_url": ""}, "--redis-url is empty"),
        ({"data_dir": ""}, "--data-dir is empty"),
    ],
)
def test_a_bad_flag_is_named(flags, complaint):
    with pytest.raises(Failure, match=complaint):
        read_settings(**flags)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("BLACKBEARD_SECRET", "hunter2"),
        ("BLACKBEARD_TRUSTED_PROXIES", "10.0.0.0/8,proxy"),
        ("BLACKBEARD_SANDBOX", "maybe"),
        ("BLACKBEARD_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_variable_is_named_in_one_line_without_its_value(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)

    with pytest.raises(Failure, match=f"^{variable} is not valid: .*$") as caught:
        read_settings()

    assert value not in str(caught.value)


def test_only_a_variable_that_is_nearly_a_setting_is_pointed_out(monkeypatch):
    for name in ("REDIS_URI", "PORT", "URL", "TABLE", "TOKEN"):
        monkeypatch.setenv(f"BLACKBEARD_{name}", "1")

    assert dict(misspelt_variables()) == {"BLACKBEARD_REDIS_URI": "BLACKBEARD_REDIS_URL"}
