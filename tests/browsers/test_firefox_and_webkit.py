"""A race between Firefox and WebKit, by real pointer events. ``make test-browsers`` runs it."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
import redis
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from klondike_engine import Game, Move, Rules, solve
from klondike_engine.cards import SUITS
from klondike_server.races import keys
from tests.support.browser import SPOT, STOCK
from tests.support.deals import until_finish
from tests.support.processes import NodeProcess, free_port

pytestmark = pytest.mark.timeout(600)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    # Whatever Firefox asks of its makers goes to a closed port. Loopback is never proxied.
    nowhere = f"127.0.0.1:{free_port()}"
    options.proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": nowhere, "sslProxy": nowhere})
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(display):
    # Its sandbox needs namespaces that containers do not give, and only our own pages are opened.
    env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE
    ) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


class Person:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(
            driver, 30, poll_frequency=0.05, ignored_exceptions=[StaleElementReferenceException]
        )
        driver.set_window_size(1280, 860)

    def find(self, path):
        def shown(driver):
            return driver.execute_script(
                """const found = document.evaluate(arguments[0], document, null, 7);
                const all = Array.from({ length: found.snapshotLength }, (_, n) => found.snapshotItem(n));
                return all.find((element) => element.getClientRects().length > 0) ?? null""",
                path,
            )

        return self.wait.until(shown, path)

    def sees(self, text):
        return self.find(f"//*[@id='app']//*[text()[contains(., '{text}')]]")

    def button(self, label):
        return self.find(f"//button[starts-with(normalize-space(), '{label}')]")

    def press(self, label):
        self.button(label).click()

    def give_name(self, name):
        self.find("//input[@aria-label='Your name']").send_keys(name)
        self.press("Continue")

    def spot(self, path):
        return [
            round(each)
            for each in self.driver.execute_script(f"return ({SPOT})(arguments[0])", self.find(path))
        ]

    def play(self, moves):
        for count, move in enumerate(map(Move.parse, moves), 1):
            actions = ActionBuilder(self.driver, duration=0)
            pointer = actions.pointer_action
            if move.card is None:
                pointer.move_to_location(*self.spot(slot(STOCK))).click()
            else:
                pile = move.target + SUITS.index(move.card[1]) * (move.target == 7)
                pointer.move_to_location(*self.spot(f"//*[@data-card='{move.card}']")).pointer_down()
                pointer.move_to_location(*self.spot(slot(pile))).pointer_up()
            actions.perform()
            self.find(f"//dt[. = 'Moves']/following-sibling::dd[. = '{count}']")

    def button_is_painted(self, label):
        script = "return getComputedStyle(arguments[0]).backgroundColor"
        return self.driver.execute_script(script, self.button(label)) != "rgba(0, 0, 0, 0)"


def slot(pile):
    return f"//*[contains(@class, 'slot') and @data-pile='{pile}']"


def test_firefox_hosts_and_webkit_joins_and_both_finish(tmp_path, redis_url, display):
    with ExitStack() as stack:
        node = stack.enter_context(NodeProcess(tmp_path, "--redis", redis_url))
        ada, bob = Person(stack.enter_context(firefox())), Person(stack.enter_context(webkit(display)))
        for person in (ada, bob):
            person.driver.get(node.url)
            assert person.button_is_painted("Race friends")
        ada.press("Race friends")
        ada.give_name("Ada")
        link = ada.sees("/r/").text
        bob.driver.get(link)
        bob.give_name("Bob")
        ada.sees("Bob")
        ada.press("Start the race")
        bob.find("//*[@data-card != '']")

        with redis.from_url(redis_url) as store:
            seed = json.loads(store.get(keys.room(link.rpartition("/")[2])))["race"]["deal"]["seed"]
        line = until_finish(seed, Rules(), solve(Game(seed, Rules()).position).line)
        for person in (bob, ada):
            person.play(line)
            person.press("Finish")
        bob.sees("You won")
        ada.sees("Bob")
        ada.sees("Results")
        for person in (ada, bob):
            person.find("//a[. = 'Replay']").click()
            person.sees("Beat this run")
    assert "Traceback" not in node.log.read_text()
