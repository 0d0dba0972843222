import ifaddr

from blackbeard_server.process.banner import banner

MARKS = "blackbeard_server.process.banner.CONTAINER_MARKS"


def test_on_loopback_it_says_how_to_let_friends_in():
    first, second, third = banner("127.0.0.1", 8000).splitlines()

    assert first.endswith(" http://127.0.0.1:8000")
    assert second.endswith(" ws://127.0.0.1:8000/ws")
    assert third.endswith("--host 0.0.0.0")


def test_an_ipv6_address_is_bracketed():
    assert "http://[::1]:8000\n" in banner("::1", 8000)


def test_on_every_address_it_gives_those_that_friends_can_open(monkeypatch):
    addresses = ["127.0.0.1", "192.168.1.20", "169.254.3.4", ("fe80::1", 0, 2)]
    card = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(each, 24, "eth0") for each in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [card])
    monkeypatch.setattr(MARKS, ())

    first, _, *friends = banner("0.0.0.0", 8000).splitlines()

    assert first.endswith(" http://127.0.0.1:8000")
    assert friends == ["Friends on your network open http://192.168.1.20:8000"]


def test_in_a_container_it_points_at_the_published_port_instead(monkeypatch, tmp_path):
    monkeypatch.setattr(MARKS, [tmp_path])

    _, _, advice = banner("0.0.0.0", 8000).splitlines()

    assert advice.endswith("-p 8000:8000")
