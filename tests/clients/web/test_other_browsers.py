"""Playwright drives only its own builds of Firefox and WebKit, so these use WebDriver."""

import asyncio
import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.clients.web.visitor import spoken
from tests.harness import needs

# WebDriver clicks where a thing was a moment ago, which in a hand being dealt is another card.
# The hand is laid out in its second frame, so the third is the first that can be at rest.
COME_TO_REST = """
  const moves = ({ playState, effect }) =>
    playState === "running" && effect.getComputedTiming().endTime < Infinity;
  return (async () => {
    for (let still = 0; still < 3; still = document.getAnimations().some(moves) ? 0 : still + 1)
      await new Promise(requestAnimationFrame);
  })();
"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.find("firefox")
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(needs.find("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    command = [needs.find("xvfb"), "-displayfd", "1", "-screen", "0", "900x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(needs.find("webkit"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def play_a_game(browser, address):
    """Gives the table's id, the cards that were clicked, and the totals of the result."""
    with browser() as driver:
        patience = WebDriverWait(driver, 90, 0.2, [StaleElementReferenceException])

        def find(path):
            return patience.until(lambda _: driver.find_element("xpath", path))

        def at_rest(path):
            find(path)
            driver.execute_script(COME_TO_REST)
            return find(path)

        def press(name):
            at_rest(f"//*[self::button or self::a][.='{name}' or @aria-label='{name}']").click()

        driver.get(address)
        driver.execute_script("""
          window.faults = [];
          onerror = onunhandledrejection = onsecuritypolicyviolation = fault =>
            faults.push(String(fault.reason ?? fault.violatedDirective ?? fault));
        """)
        press("Create table")
        for label, choice in {"Seats": 6, "Bots": 5, "Rounds": 1, "Bot pace": "Instant"}.items():
            Select(find(f"//label[span='{label}']/select")).select_by_visible_text(str(choice))
        press("Create")

        clicked = []
        for left in range(10, 0, -1):
            card = at_rest(f"//*[@aria-label='Your hand'][count(*)={left}]//button[not(@disabled)]")
            clicked.append(card.get_attribute("aria-label"))
            card.send_keys(" ") if left % 2 else card.click()

        find("//ol[@aria-label='Final places']")
        totals = driver.execute_script(
            "return [...document.querySelectorAll('.places .total')].map(t => +t.textContent)"
        )
        table = driver.current_url.partition("#table=")[2]
        press("Replay")
        press("Next trick")
        find("//*[@role='status'][contains(., 'took')]")
        assert driver.execute_script("return faults") == []
        return table, clicked, totals


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own WebKitGTK does.
@pytest.mark.parametrize(
    "browser",
    [
        pytest.param(firefox, marks=pytest.mark.needs("firefox", "geckodriver")),
        pytest.param(webkit, marks=pytest.mark.needs("webkit", "xvfb")),
    ],
)
async def test_a_whole_game_and_its_replay(server, browser):
    table, clicked, totals = await asyncio.to_thread(play_a_game, browser, server.http)

    record = (await server.get(f"/v1/tables/{table}/record")).json()
    plays = record["rounds"][0]["plays"]
    assert [spoken(play["card"]) for play in plays if play["seat"] == 0] == clicked
    assert totals == sorted(record["totals"])
