"""Firefox and WebKit through WebDriver, each showing pages at a phone's size."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.deploy.tools import ROOT
from tests.other_browsers.phone import Phone

WIDTH, HEIGHT = 360, 740

# WebKit's driver cannot read the console, so each page keeps its own errors once it has loaded.
KEEP_ERRORS = """
const keep = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ''}${error}\\n`);
console.error = (...parts) => keep(parts.join(' '));
addEventListener('error', (event) => keep(event.message ?? event.target.outerHTML), true);
addEventListener('unhandledrejection', (event) => keep(event.reason));
addEventListener('securitypolicyviolation', (event) => keep(event.violatedDirective));
"""


def _missing(what, advice):
    """A failure, since a skip would let a release go out untried on iPhones."""
    pytest.fail(f"{what} is missing: {advice}", pytrace=False)


def _program(*names, advice):
    folders = os.pathsep.join([str(ROOT / ".cache/tools/bin"), os.environ["PATH"]])
    found = next(filter(None, (shutil.which(name, path=folders) for name in names)), None)
    return found or _missing(names[-1], advice)


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox", advice="install firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True
    # With no names to look up, it reaches nothing but the server's address.
    options.set_preference("network.dns.disabled", True)
    program = _program("geckodriver", advice="install micromamba, then run `make tools`")
    service = webdriver.FirefoxService(program, log_output=str(folder / "firefox.log"))
    errors = []

    def keep(entry):
        if entry.level == "error":
            errors.append(entry.text)

    with webdriver.Firefox(options, service) as driver:
        driver.script.add_console_message_handler(keep)
        driver.script.add_javascript_error_handler(keep)
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
        )
        yield Phone(driver, folder, errors=errors.copy)


@contextmanager
def webkit(folder):
    """WebKitGTK, which has Safari's engine."""
    program = _program("WebKitWebDriver", advice="install webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _mini_browser()
    options.add_argument("--automation")
    # Its toolbar would keep the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")

    with _virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
        environment |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(folder))
        log = str(folder / "webkit.log")
        service = webdriver.WebKitGTKService(program, log_output=log, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            toolbar = HEIGHT - driver.execute_script("return innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + toolbar)

            def errors():
                return driver.execute_script("return sessionStorage.errors ?? ''").splitlines()

            yield Phone(driver, folder, errors=errors, on_each_page=KEEP_ERRORS)


def _mini_browser():
    places = ("lib*/webkit2gtk-4.*/MiniBrowser", "lib/*/webkit2gtk-4.*/MiniBrowser")
    found = [path for place in places for path in Path("/usr").glob(place)]
    return str(max(found)) if found else _missing("MiniBrowser", "install webkit2gtk-driver")


@contextmanager
def _virtual_display():
    program = _program("Xvfb", advice="install xvfb")
    command = [program, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
