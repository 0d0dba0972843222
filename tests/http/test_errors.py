import httpx
import pytest

from tests.lobbies.desk import refusal


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.http, verify=False, timeout=30) as client:
        yield client


async def test_every_error_has_one_shape(http):
    for method, path, expected in [
        ("GET", "/v2/tables", (404, "not_found", None)),
        ("GET", "/v1/tables/", (404, "not_found", None)),
        ("GET", "/static/web/missing.js", (404, "not_found", None)),
        ("GET", "/v1/tables/NOSUCH", (404, "table_not_found", "table")),
        ("GET", "/v1/tables/%00%0A%7B1%7D%FF/record", (404, "table_not_found", "table")),
        ("PUT", "/v1/tables", (405, "invalid_request", None)),
        ("POST", "/healthz", (405, "invalid_request", None)),
        ("GET", "/v1/tables?status=open", (400, "invalid_request", "status")),
        ("GET", "/v1/tables?stauts=waiting", (400, "invalid_request", "stauts")),
        ("GET", "/v1/tables?status=waiting&status=ended", (400, "invalid_request", "status")),
        ("GET", "/v1/tables?after=2", (400, "invalid_request", "after")),
        ("GET", "/v1/tables?limit=101", (400, "invalid_request", "limit")),
        ("GET", "/v1/feed", (401, "invalid_token", "Authorization")),
    ]:
        assert refusal(await http.request(method, path)) == expected, path


async def test_a_wrong_method_is_told_all_the_right_ones(http):
    assert (await http.put("/v1/tables")).headers["allow"] == "GET, POST"
    assert (await http.put("/static/web/index.html")).headers["allow"] == "GET"


async def test_a_crash_is_an_error_of_that_shape_which_hides_its_cause(server, http, monkeypatch):
    async def crash(_):
        raise RuntimeError("B13 is in seat 2")

    monkeypatch.setattr(server.parts.live.tables, "find", crash)

    response = await http.get("/v1/tables/ANY")

    assert refusal(response) == (500, "internal", None)
    assert "B13" not in response.text
    assert response.headers["access-control-allow-origin"] == "*"


async def test_without_redis_a_caller_is_told_when_to_ask_again(redis, http):
    redis.kill()

    response = await http.get("/v1/tables")

    assert refusal(response) == (503, "unavailable", None)
    assert (response.json()["retry_after_ms"], response.headers["retry-after"]) == (1000, "1")


async def test_any_page_may_read_what_is_public_and_nothing_else(http):
    async def allowed(method, path):
        response = await http.request(method, path, headers={"Origin": "https://app.example"})
        return response.headers.get("access-control-allow-origin")

    for path in ("/v1/tables", "/v1/tables/NOSUCH", "/v1/schema.json", "/readyz"):
        assert await allowed("GET", path) == await allowed("OPTIONS", path) == "*"
    assert await allowed("GET", "/metrics") is None
    assert await allowed("POST", "/v1/tokens") is None


async def test_head_gives_the_headers_of_get(http):
    head, get = await http.head("/healthz"), await http.get("/healthz")

    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["content-length"] == get.headers["content-length"]


async def test_each_address_has_a_rate_of_its_own(start_node):
    node = await start_node(http_requests_per_second=1, trusted_proxies=["127.0.0.1"])

    def ask(address):
        return node.get("/v1/tables/ANY", headers={"X-Forwarded-For": address})

    while (response := await ask("192.0.2.1")).status_code == 404:
        pass

    assert refusal(response) == (429, "rate_limited", None)
    assert (await ask("192.0.2.2")).status_code == 404
