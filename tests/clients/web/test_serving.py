import re
from pathlib import Path

CLIENTS = Path(__file__).parents[3] / "clients"


async def test_the_page_and_all_that_it_names_come_under_a_strict_policy(server):
    page = await server.get("/")
    paths = re.findall(r'(?:href|src)="([^"]+)"', page.text)
    assert "static/web/main.js" in paths

    for path in ["", *paths, "static/js/src/index.js"]:
        response = await server.get(f"/{path}")
        policy = response.headers["content-security-policy"]
        assert response.status_code == 200
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
    assert response.headers["content-type"].startswith("text/javascript")


async def test_the_page_preloads_just_what_home_needs_and_that_comes_compressed(server):
    needed = [CLIENTS / "web/main.js"]
    for path in needed:
        names = re.findall(r'^(?:import|export) [^;]*? from "(.+?)";', path.read_text(), re.M)
        needed += {(path.parent / name).resolve() for name in names} - set(needed)
    paths = {f"static/{path.relative_to(CLIENTS)}" for path in needed[1:]}
    page = (await server.get("/")).text
    assert set(re.findall(r'rel="modulepreload" href="(.+?)"', page)) == paths
    assert not [path for path in paths if path.startswith("static/web/table/")]

    texts = await server.get("/static/web/text/de.js")
    assert texts.headers["content-encoding"] == "gzip"
    assert texts.content == (CLIENTS / "web/text/de.js").read_bytes()


async def test_an_unchanged_file_is_checked_but_not_sent_again(server):
    first = await server.get("/")
    again = await server.get("/", headers={"If-None-Match": first.headers["etag"]})
    assert (first.headers["cache-control"], again.status_code) == ("no-cache", 304)


async def test_other_paths_give_the_apis_error(server):
    for path in ("/v1/nothing", "/static/web/nothing.js", "/static/js/src/%2e%2e/package.json"):
        response = await server.get(path)
        assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_nothing_is_used_that_safari_16_2_lacks_and_a_newer_webkit_would_let_pass():
    for path in [*CLIENTS.glob("web/**/*.js"), *CLIENTS.glob("js/src/*.js")]:
        assert not re.search(r"\(\?<[=!]", path.read_text()), f"a lookbehind in {path}"
    for path in CLIENTS.glob("web/**/*.css"):
        text = path.read_text()
        assert text.count(" user-select:") == text.count("-webkit-user-select:"), path
