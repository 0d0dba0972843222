from pathlib import Path

import yaml

from blackbeard_server.support.settings import Settings

SERVER = Path(__file__).parents[2] / "server"


def test_the_compose_file_gives_its_nodes_real_settings_and_time_to_drain(monkeypatch):
    compose = yaml.safe_load((SERVER / "compose.yaml").read_text())
    services = compose["services"]
    for address in services["proxy"]["environment"]["NODES"].split():
        name, port = address.split(":")
        for variable, value in services[name]["environment"].items():
            assert variable.removeprefix("BLACKBEARD_").lower() in Settings.model_fields
            monkeypatch.setenv(variable, "" if value.startswith("${") else value)
        settings = Settings()

        assert settings.port == int(port)
        assert settings.drain_seconds < int(services[name]["stop_grace_period"].rstrip("s"))
        front = compose["networks"]["front"]["ipam"]["config"]
        assert list(map(str, settings.trusted_proxies)) == [each["subnet"] for each in front]
