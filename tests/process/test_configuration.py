import os
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from blackbeard_server.process.configuration import check_ignored, load_env_file, read_settings
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.settings import Settings


@pytest.fixture(autouse=True)
def no_variables(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(tmp_path)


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
        ("BLACKBEARD_ALLOWED_ORIGINS", "https://*.a.example"),
        ("BLACKBEARD_ALLOWED_ORIGINS", "https://a.example:port"),
        ("BLACKBEARD_FRAME_ANCESTORS", "*"),
    ],
)
def test_a_bad_variable_is_named_in_one_line_without_its_value(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)

    with pytest.raises(Failure, match=f"^{variable} is not valid: .*$") as caught:
        read_settings()

    assert value not in str(caught.value)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ('["https://a.example", "https://b.example"]', "https://a.example https://b.example"),
        ("['https://a.example']", "https://a.example"),
        ('"https://a.example","https://b.example"', "https://a.example https://b.example"),
        ("'https://A.example:443/play/'\n", "https://a.example"),
        ("a.example:8080", "https://a.example:8080 http://a.example:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:3000 capacitor://localhost", "http://[::1]:3000 capacitor://localhost"),
        ("file://,null", "file:// null"),
        ('"*"', "*"),
        ("[]", ""),
    ],
)
def test_origins_are_read_as_browsers_send_them(given, meant):
    os.environ["BLACKBEARD_ALLOWED_ORIGINS"] = given
    assert read_settings().allowed_origins == meant.split()


@pytest.mark.parametrize("shape", ["{}\n", " {}\r\n", '"{}"', "'{}'\n"])
def test_what_surrounds_a_value_is_dropped_from_every_setting(shape):
    clean = {n: str(f.default) for n, f in Settings.model_fields.items() if f.default}
    clean |= {"metrics_token": "a b", "admin_token": "a" * 32, "redis_url": "redis://a"}
    clean |= {"trusted_proxies": "10.0.0.0/8", "public_url": "https://a.example"}
    expected = Settings(**clean)

    os.environ.update({f"BLACKBEARD_{n.upper()}": shape.format(v) for n, v in clean.items()})
    os.environ.update(BLACKBEARD_LOG_LEVEL="INFO", BLACKBEARD_DATA_DIR=shape.format(""))

    assert read_settings() == expected


def test_a_value_that_games_or_tokens_depend_on_is_kept_as_it_is():
    Path("games \n/store").mkdir(parents=True)
    os.environ.update(BLACKBEARD_SECRET="s" * 32 + "\n", BLACKBEARD_DATA_DIR="games \n")

    settings = read_settings()

    assert settings.secret.get_secret_value() == "s" * 32 + "\n"
    assert settings.data_dir == Path("games \n")


def test_a_port_that_kubernetes_set_is_explained():
    os.environ["BLACKBEARD_PORT"] = "tcp://10.0.0.1:80"
    with pytest.raises(Failure, match=r"BLACKBEARD_PORT .*Kubernetes.*enableServiceLinks"):
        read_settings()


def warnings(env_file=None):
    with capture_logs() as lines:
        check_ignored(read_settings(), env_file)
    return lines


def test_every_unknown_variable_is_pointed_out_but_not_those_of_clients_or_kubernetes():
    names = "WORKER COLOUR PORT URL TABLE SERVICE_HOST REDIS_SERVICE_PORT PORT_80_TCP_ADDR"
    os.environ.update({f"BLACKBEARD_{name}": "1" for name in names.split()})
    os.environ["BLACKBEARD_REDIS_PORT"] = "tcp://10.0.0.1:6379"

    assert {line["variable"]: line["did_you_mean"] for line in warnings()} == {
        "BLACKBEARD_WORKER": "BLACKBEARD_WORKERS",
        "BLACKBEARD_COLOUR": None,
    }


def test_a_redis_variable_that_would_leave_games_in_the_embedded_store_stops_the_server():
    os.environ["BLACKBEARD_REDIS_HOST"] = "db"
    with pytest.raises(Failure, match=r"^BLACKBEARD_REDIS_HOST .*BLACKBEARD_REDIS_URL"):
        warnings()

    os.environ["BLACKBEARD_REDIS_URL"] = "redis://db"
    assert len(warnings()) == 1


def test_an_env_file_is_read_only_when_asked_for_and_the_environment_wins():
    text = "\ufeffexport BLACKBEARD_PORT=1\r\n# Ours\r\nBLACKBEARD_WORKERS = 2 # two\r\n"
    Path(".env").write_text(text + "BLACKBEARD_METRICS_TOKEN='a${b}'", encoding="utf-8")
    os.environ["BLACKBEARD_WORKERS"] = "3"
    assert [line["event"] for line in warnings()] == ["env_file_ignored"]

    load_env_file(".env")

    settings = read_settings()
    assert (settings.port, settings.workers, warnings(".env")) == (1, 3, [])
    assert settings.metrics_token.get_secret_value() == "a${b}"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "No such file"),
        ("A=1".encode("utf-16"), "UTF-8"),
        (b"A=1\n\nBLACKBEARD_PORT: 80\n", "Line 3 "),
        (b"BLACKBEARD_SANDBOX\n", "Line 1 "),
        (b"A=\0", "Line 1 "),
    ],
)
def test_a_bad_env_file_is_explained(content, complaint):
    if content:
        Path(".env").write_bytes(content)
    with pytest.raises(Failure, match=complaint):
        load_env_file(".env")
