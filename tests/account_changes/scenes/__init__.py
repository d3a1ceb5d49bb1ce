"""The scenes: the rows of docs/account-changes.md. Every module of this folder is loaded.

A scene sets a feature up, calls `cell.change()`, and gives a word for each of its rows. It never
asks which change was made, so the look that finds "stays" is the one that finds "gone" elsewhere.
"""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from tests.account_changes.stage import TICK_SECONDS
from tests.support.clock import START

_START_MS = round(START.timestamp() * 1000)
# Scenes share the clock's steps, and each step costs a round of settling.
SOON_MS = _START_MS + 60_000
WEEK_IS_OVER_MS = _START_MS + 5 * 86_400_000
# No scene plays a match out from here on, so one that is running goes on running.
CALM_MS = WEEK_IS_OVER_MS + TICK_SECONDS * 1000


class Scene(NamedTuple):
    perform: Callable
    rows: tuple[str, ...]


_scenes = []


def scene(*rows):
    def add(perform):
        _scenes.append(Scene(perform, rows))
        return perform

    return add


def all_scenes():
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return _scenes


def stays_if(is_there):
    return "stays" if is_there else "gone"


def yes_if(is_so):
    return "yes" if is_so else "no"


async def is_allowed(player, path, /, **body):
    """Whether a POST succeeds. `player` is None for one who cannot sign in."""
    if player is None:
        return False
    answer = await player.call("POST", path, body)
    assert answer.status < 300 or answer.status in (401, 403, 404, 409), answer.body
    return answer.status < 300
