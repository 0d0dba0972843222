import pytest

from blackbeard_server.process.embedded import engines
from blackbeard_server.process.embedded.engines import find_engine


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a program that only tells its version. `bin` is PATH, and `cache` the user's cache."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(engines, "_cache", lambda: tmp_path / "cache")

    def install(path, banner):
        program = tmp_path / path
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f"#!/bin/sh\necho '{banner} sha=00000000:0 bits=64'\n")
        program.chmod(0o755)
        return program

    return install


def test_path_comes_before_the_cache_and_valkey_before_redis(install):
    cached = install("cache/valkey-9.1/bin/valkey-server", "Valkey server v=9.1.0")
    assert find_engine().program == cached

    redis = install("bin/redis-server", "Redis server v=7.0.15")
    assert find_engine().program == redis

    valkey = install("bin/valkey-server", "Valkey server v=8.1.1")
    assert find_engine().program == valkey


@pytest.mark.parametrize("banner", ["Redis server v=6.2.14", "cannot open shared object file"])
def test_an_old_or_broken_program_on_path_is_passed_over(install, banner):
    install("bin/redis-server", banner)
    cached = install("cache/valkey-9.1/bin/valkey-server", "Valkey server v=9.1.0")

    assert find_engine().program == cached


def test_an_engine_older_than_the_one_that_wrote_the_data_is_passed_over(install):
    install("bin/redis-server", "Redis server v=8.2.0")
    newer = install("cache/redis-8.10/bin/redis-server", "Redis server v=8.10.1")

    assert find_engine("redis", at_least=(8, 8)).program == newer


@pytest.mark.parametrize("banner", ["Valkey server v=7.2.5", "Server v=7.2.5"])
def test_valkey_is_known_under_the_name_of_redis(install, banner):
    install("bin/redis-server", banner)

    assert str(find_engine()) == "valkey 7.2"
