"""What the page says, and how it reads what people paste."""

import re
from pathlib import Path
from typing import get_args

from playwright.async_api import expect

from blackbeard_protocol.errors import ErrorCode, Reason
from blackbeard_protocol.view import EndCause
from tests.clients.web.visitor import IN_A_BROWSER

pytestmark = IN_A_BROWSER

SOURCE = Path(__file__).parents[3] / "clients/web"
NEVER_A_PLAYERS_DOING = {"invalid_json", "hello_required", "key_reused", "cursor_expired"}


def placeholders(text):
    """Those of each of its plural forms."""
    forms = {"other": text} if isinstance(text, str) else text
    return {form: set(re.findall(r"\{(\w+)\}", words)) for form, words in forms.items() if words}


async def test_every_text_is_in_every_language_and_is_used(site, visitor):
    page = (await (await visitor(site)).open()).page
    files = [path for path in SOURCE.rglob("*.js") if path.stem not in ("en", "de")]
    source = "".join(path.read_text() for path in files)
    built = [re.sub(r"\$\{.*?\}", ".+", key) for key in re.findall(r"`([\w.]+\.\$\{.*?)`", source)]
    keys = set()
    for path in files:
        if not re.search("^export const CATALOGUE", path.read_text(), re.MULTILINE):
            continue
        module = f"./static/web/{path.relative_to(SOURCE)}"
        catalogue = await page.evaluate("path => import(path).then(m => m.CATALOGUE)", module)
        english = catalogue["en"]
        assert set(catalogue) == {"en", "de"}
        for texts in catalogue.values():
            assert set(texts) == set(english)
            for key, text in texts.items():
                assert placeholders(text) == placeholders(english[key]), key
        keys |= set(english)

    worded = [f"error.{code}" for code in set(get_args(ErrorCode)) - NEVER_A_PLAYERS_DOING]
    worded += [f"cause.{cause}" for cause in get_args(EndCause)]
    assert set(worded) <= keys
    reasons = {re.sub(r"^(reason|friends\.refusal)\.", "*", key) for key in keys}
    assert {f"*{reason}" for reason in get_args(Reason)} <= reasons
    assert [
        key
        for key in keys
        if f'"{key}"' not in source and not any(re.fullmatch(pattern, key) for pattern in built)
    ] == []


async def test_the_browser_chooses_the_language_until_the_player_does(site, visitor):
    anna = await (await visitor(site, locale="de-AT")).open()
    await expect(anna.page.locator("html")).to_have_attribute("lang", "de")
    await anna.page.get_by_label("Tischcode oder Link").fill("ZZZZZ22222")
    await anna.press("Los")
    await anna.glimpses("Diesen Tisch gibt es nicht.")
    await anna.press("Neuer Tisch", "Eröffnen")
    await anna.sees("6 Runden · 30 Sek. pro Zug")

    await anna.press("Mit Bots starten")
    await anna.sees("Bootsmann")
    await anna.press("Startseite", "Optionen")
    await anna.page.get_by_role("combobox", name="Sprache").select_option(label="English")
    await anna.sees("Play against bots")
    await anna.page.reload()
    await anna.sees("Play against bots")


async def test_a_table_is_found_in_whatever_is_pasted(site, visitor):
    page = (await (await visitor(site)).open()).page
    table, link = "#table=K7QM2XW9PD", "https://cards.example/play/#table=K7QM2XW9PD"
    expected = {
        "K7QM2XW9PD": table,
        " k7qm2-xw9pd\n": table,
        "K7QM2\u00a0XW9PD\u200b": table,
        "\uff2b7QM2XW9PD": table,
        "Hey friends, the code is k7qm2xw9pd, be there by 8!": table,
        f"Join my game of Blackbeard {link}": table,
        f"Come along (<{link}>).": table,
        "https://mail.example/?u=https%3A%2F%2Fa.example%2F%23table%3DK7QM2XW9PD&data=1": table,
        "Join me: https://cards.example/play/t/k7qm2xw9pd.": table,
        "https://cards.example/t/K7QM2-XW9PD": table,
        "https://cards.example/t/K7QM2\u2011XW9PD/?from=chat#watch.": f"{table}&watch",
        "https://cards.example/t/K7QM2XW9PD#watch&token=a.b-c": f"{table}&watch&token=a.b-c",
        "https://cards.example/v1/tables/K7QM2-XW9PD/record": "#replay=K7QM2XW9PD",
        "https://cards.example/t/K7QM2XW9PD#watch": f"{table}&watch",
        "https://cards.example/#tournament=daily-2027-01-31!": "#tournament=daily-2027-01-31",
        f"{link}&watch": f"{table}&watch",
        f"Your seat: {link}&amp;token=a.b-c_d Good luck": f"{table}&token=a.b-c_d",
        "Look! https://cards.example/#replay=K7QM2XW9PD&at=12": "#replay=K7QM2XW9PD&at=12",
        "https://cards.example/v1/tables/K7QM2XW9PD/record": "#replay=K7QM2XW9PD",
    }
    read = """async texts => {
      const { routeIn } = await import("./static/web/pasted.js");
      const { routeOf } = await import("./static/web/routes.js");
      const routes = texts.map(text => routeOf(routeIn(text)));
      return routes.map(route => ({ ...route, fields: route.fields.tournament }));
    }"""
    found = await page.evaluate(read, list(expected))
    wanted = await page.evaluate(read.replace("routeIn(text)", "text"), list(expected.values()))
    assert dict(zip(expected, found, strict=True)) == dict(zip(expected, wanted, strict=True))
