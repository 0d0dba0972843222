import errno
import socket

import pytest

from blackbeard_server.process.listen import listen
from blackbeard_server.support.failure import Failure


def test_localhost_means_the_address_that_every_client_can_reach():
    with listen("localhost", 0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_host_that_is_no_name_is_refused():
    with pytest.raises(Failure, match=r"'two\.\.dots' is not an address of this machine"):
        listen("two..dots", 0)


@pytest.mark.parametrize(
    ("number", "complaint"),
    [
        (errno.EACCES, "pass a --port of 1024 or more"),
        (errno.EADDRNOTAVAIL, "is not an address of this machine"),
        (errno.EMFILE, "Too many open files"),
    ],
)
def test_the_systems_refusal_is_put_in_words(monkeypatch, number, complaint):
    def refuse(*_, **__):
        raise OSError(number, "refused")

    monkeypatch.setattr(socket, "create_server", refuse)

    with pytest.raises(Failure, match=complaint):
        listen("127.0.0.1", 80)


@pytest.mark.parametrize(("taken", "asked"), [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_busy_port_is_noticed_where_the_system_would_bind_it_again(monkeypatch, taken, asked):
    with socket.create_server((taken, 0)) as other:
        monkeypatch.setattr("sys.platform", "darwin")
        monkeypatch.setattr("blackbeard_server.process.listen.PATIENCE_SECONDS", 0)
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: None)

        with pytest.raises(Failure, match="is in use"):
            listen(asked, other.getsockname()[1])
