"""Tournaments that come round by themselves, in Istanbul's time."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Final, NamedTuple

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.tournaments.rules.terms import Format
from pisti_platform.calendar import ISTANBUL, day_of

_DAYS: Final = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# YAML may turn `off` into `false`, and prizes are turned off with `none`.
_OFF: Final = {"off", "none", "no", "false", "0"}
_SIZES: Final = {"tekli": 2, "esli": 4, "eşli": 4}
_TIME: Final = "(?:[01]?[0-9]|2[0-3]):[0-5][0-9]"
_FIXTURE: Final = re.compile(
    f"({'|'.join(Format)}) ({'|'.join(_SIZES)}) (daily|{'|'.join(_DAYS)}) "
    f"({_TIME})(?: ?- ?({_TIME}))?"
)


class Fixture(NamedTuple):
    format: str
    players: int
    # From 0 for Monday; None for every day.
    weekday: int | None
    starts: time
    ends: time | None


def read_schedule(text: str) -> tuple[Fixture, ...]:
    # Python would lower the İ of TEKLİ to two characters.
    text = text.replace("İ", "i").lower()
    lines = [" ".join(line.split()) for line in re.split("[;\n]", text) if line.strip()]
    return () if _OFF.issuperset(lines) else tuple(map(_read_fixture, lines))


def next_terms(fixture: Fixture, now_ms: int, prizes: Sequence[int]) -> TournamentTerms:
    """Of the first one that has not started."""
    days = (day_of(now_ms) + timedelta(days=ahead) for ahead in count())
    day = next(
        day
        for day in days
        if fixture.weekday in (None, day.weekday()) and _at_ms(day, fixture.starts) > now_ms
    )
    terms = TournamentTerms(
        format=fixture.format,
        players=fixture.players,
        starts_at_ms=_at_ms(day, fixture.starts),
        prizes=prizes,
    )
    if fixture.ends is not None:
        last_day = day if fixture.ends > fixture.starts else day + timedelta(days=1)
        terms.ends_at_ms = _at_ms(last_day, fixture.ends)
    return terms


def key_of(terms: TournamentTerms) -> str:
    """By this a scheduled tournament is created only once."""
    return f"schedule/{terms.format}/{terms.players}/{terms.starts_at_ms}"


def _read_fixture(line: str) -> Fixture:
    found = _FIXTURE.fullmatch(line)
    if not found or (found[1] == Format.POINTS) != bool(found[5]):
        raise ValueError(
            f"`{line}` is not like `knockout esli fri 21:00` or `points tekli daily 12:00-23:00`. "
            "For no tournaments, write `off` alone"
        )
    kind, size, day, starts, ends = found.groups()
    weekday = _DAYS.index(day) if day in _DAYS else None
    return Fixture(kind, _SIZES[size], weekday, _time(starts), _time(ends) if ends else None)


def _time(text: str) -> time:
    return time.fromisoformat(text.zfill(len("00:00")))


def _at_ms(day: date, at: time) -> int:
    return int(datetime.combine(day, at, ISTANBUL).timestamp()) * 1000
