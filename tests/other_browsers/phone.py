"""Somebody at a browser, who finds things by what they are called."""

import json

from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 90

NEXT_MOVE = """
const dialog = document.querySelector('dialog')?.textContent;
if (/You won|You lost/.test(dialog)) return 'over';
if (dialog) return dialog.includes('Next hand') && 'sheet';
const card = document.querySelector('[aria-label="Your cards"] button[aria-disabled=false]');
return card?.closest('[role=group]').getAnimations({ subtree: true }).length === 0 && card;
"""
IS_MOVING = """
const isBrief = ({ effect }) => effect.getComputedTiming().endTime < 5000;
return document.getAnimations().some((one) => one.playState === 'running' && isBrief(one));
"""


class Phone:
    def __init__(self, driver, folder, errors, on_each_page=""):
        self.driver = driver
        self.errors = errors
        self._folder = folder
        self._on_each_page = on_each_page

    def open(self, url, **settings):
        """The settings are those that the player has saved."""
        if settings:
            self.driver.get(f"{url}/licences.txt")
            self.run("localStorage['pisti.settings'] = arguments[0]", json.dumps(settings))
        self.driver.get(url)
        self.run(self._on_each_page)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait_for(self, what, found):
        redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.02, redrawn)
        return waiting.until(lambda _: found(), f"never saw {what}")

    def sees(self, words):
        self.wait_for(words, lambda: words in self.run("return document.body.innerText"))

    def tap(self, name):
        named = f"//*[self::button or self::a][contains(., '{name}')]"

        def is_tapped():
            found = self.driver.find_element(By.XPATH, named)
            # A driver would scroll it only as far as behind the navigation bar.
            self.run("arguments[0].scrollIntoView({ block: 'center' })", found)
            found.click()
            return True

        self.wait_for(name, is_tapped)

    def play(self, cards=None):
        """Taps each card twice, until so many are down or the result shows."""
        played = 0
        while played != cards:
            move = self.wait_for("a turn", lambda: self.run(NEXT_MOVE))
            if move == "over":
                break
            if move == "sheet":
                self.tap("Next hand")
                continue
            ActionChains(self.driver, duration=0).move_to_element(move).click().click().perform()
            self._wait_until_gone(move)
            played += 1
        return played

    def _wait_until_gone(self, card):
        def is_gone():
            try:
                return not self.run("return arguments[0].isConnected", card)
            except StaleElementReferenceException:
                return True

        self.wait_for("the card leave the hand", is_gone)

    def photograph(self, name):
        """Keeps a screenshot for people to look at. Nothing may stick out sideways."""
        self.wait_for("things at rest", lambda: not self.run(IS_MOVING))
        self.driver.save_screenshot(self._folder / f"{name}.png")
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), name
