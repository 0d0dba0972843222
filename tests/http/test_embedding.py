import pytest
from pydantic import ValidationError

from blackbeard_server.support.settings import Settings


def ancestors(response):
    policy = response.headers["content-security-policy"].split("; ")
    return [rule for rule in policy if rule.startswith("frame-ancestors")]


async def test_only_the_named_sites_may_frame_the_client(server, start_node):
    framed = await start_node(frame_ancestors="https://A.example/, http://b.example:81")
    sites = ["https://a.example", "http://b.example:81"]

    assert ancestors(await server.get("/")) == ["frame-ancestors 'none'"]
    assert (await server.get("/static/embedding.json")).json() == {"origins": []}
    assert ancestors(await framed.get("/")) == [f"frame-ancestors {' '.join(sites)}"]
    assert (await framed.get("/static/embedding.json")).json() == {"origins": sites}


@pytest.mark.parametrize("site", ["*", "https://*.a.example", "a.example; script-src *", "a&b"])
def test_a_site_must_be_one_exact_origin(site):
    with pytest.raises(ValidationError, match="frame_ancestors"):
        Settings(frame_ancestors=site)
