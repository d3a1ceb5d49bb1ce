"""The options that a tournament is created with, and their limits."""

import re
from enum import StrEnum
from typing import Final

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_platform.refusals import invalid_field
from pisti_rules.rulesets import PLAYER_COUNTS, RULE_SETS
from pisti_table_link.options import require_one_of

MAX_PRIZE: Final = 100_000_000
MAX_PRIZES: Final = 100
_MAX_NAME: Final = 80
_CHECK_IN_MS: Final = 900_000
_HORIZON_MS: Final = 366 * 86_400_000


class Format(StrEnum):
    POINTS = "points"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round_robin"


_DEFAULT_ENTRANTS: Final = {Format.POINTS: 10_000, Format.KNOCKOUT: 256}
_MAX_ENTRANTS: Final = {Format.POINTS: 10_000, Format.KNOCKOUT: 1024}
_MAX_ROUND_ROBIN_SIDES: Final = 32
# Each is from 1 to this.
_ROUND_ROBIN_LIMITS: Final = {"legs": 2, "days_between_nights": 31, "rounds_per_night": 10}


def read_prizes(text: str) -> tuple[int, ...]:
    if text.strip().lower() == "none":
        return ()
    amounts = re.split(r"\s*,\s*|\s+", text.strip())
    if not all(re.fullmatch("[1-9][0-9]{0,17}", amount) for amount in amounts):
        raise ValueError("write whole numbers of chips, as in 5000,2500,1000, or `none`")
    return tuple(map(int, amounts))


def completed(asked: TournamentTerms) -> TournamentTerms:
    """Checks the terms, and fills in the defaults."""
    terms = TournamentTerms()
    terms.CopyFrom(asked)
    terms.format = asked.format.strip().lower()
    require_one_of("format", terms.format, Format)
    require_one_of("players", terms.players, PLAYER_COUNTS)
    if asked.HasField("name"):
        terms.name = " ".join(asked.name.split())
        if not (0 < len(terms.name) <= _MAX_NAME and terms.name.isprintable()):
            raise invalid_field("name", f"must be 1 to {_MAX_NAME} printable characters")
    if len(terms.prizes) > MAX_PRIZES or not all(0 < one <= MAX_PRIZE for one in terms.prizes):
        raise invalid_field("prizes", f"must be at most {MAX_PRIZES} amounts of 1 to {MAX_PRIZE}")
    if terms.starts_at_ms <= 0:
        raise invalid_field("starts_at_ms", "must be given")
    _complete_entrants(terms)
    _complete_rounds(terms)
    _complete_counting(terms)
    if terms.format == Format.POINTS:
        _check_window(terms)
    else:
        _complete_draw(terms)
    return terms


def due_ms(terms: TournamentTerms) -> int:
    """When registration closes, and the tournament is drawn or ended."""
    return terms.ends_at_ms if terms.format == Format.POINTS else terms.starts_at_ms


def check_timely(terms: TournamentTerms, now_ms: int) -> None:
    if not now_ms < due_ms(terms) <= now_ms + _HORIZON_MS:
        field = "ends_at_ms" if terms.format == Format.POINTS else "starts_at_ms"
        raise invalid_field(field, "must be in the future, and within a year")


def is_repeat(asked: TournamentTerms, stored: TournamentTerms, now_ms: int) -> bool:
    """Maintenance may have postponed a draw whose time had come."""
    if asked.format == Format.POINTS or asked.starts_at_ms > min(now_ms, stored.starts_at_ms):
        return asked == stored
    postponed = TournamentTerms()
    postponed.CopyFrom(asked)
    postponed.starts_at_ms = stored.starts_at_ms
    return postponed == stored


def has_pairs(terms: TournamentTerms) -> bool:
    return terms.format != Format.POINTS and terms.players > min(PLAYER_COUNTS)


def is_season(terms: TournamentTerms) -> bool:
    return terms.days_between_nights > 0


def prize_for(terms: TournamentTerms, place: int) -> int:
    return terms.prizes[place - 1] if place <= len(terms.prizes) else 0


def _complete_entrants(terms: TournamentTerms) -> None:
    if terms.format == Format.ROUND_ROBIN:
        usual = most = _MAX_ROUND_ROBIN_SIDES * terms.players // 2
    else:
        usual, most = _DEFAULT_ENTRANTS[Format(terms.format)], _MAX_ENTRANTS[Format(terms.format)]
    terms.min_entrants = terms.min_entrants or terms.players
    terms.max_entrants = terms.max_entrants or usual
    if not terms.players <= terms.max_entrants <= most:
        raise invalid_field("max_entrants", f"must be from {terms.players} to {most}")
    least = 1 if terms.format == Format.POINTS else terms.players
    if not least <= terms.min_entrants <= terms.max_entrants:
        raise invalid_field("min_entrants", f"must be from {least} to {terms.max_entrants}")


def _complete_counting(terms: TournamentTerms) -> None:
    """A club's tournament is not to be won by beating bots, or strangers."""
    if terms.format != Format.POINTS:
        if terms.HasField("among_entrants"):
            raise invalid_field("among_entrants", "is only for a points tournament")
    elif not terms.HasField("among_entrants") and (terms.invited_only or terms.no_guests):
        terms.among_entrants = True


def _check_window(terms: TournamentTerms) -> None:
    if terms.ends_at_ms <= terms.starts_at_ms:
        raise invalid_field("ends_at_ms", "must be given, and be after the start")
    if terms.HasField("rules"):
        raise invalid_field("rules", "a points tournament counts matches under any rules")
    if terms.HasField("check_in_at_ms"):
        raise invalid_field("check_in_at_ms", "a points tournament has no check-in")


def _complete_rounds(terms: TournamentTerms) -> None:
    given = {field.name: value for field, value in terms.ListFields()}
    for field, most in _ROUND_ROBIN_LIMITS.items():
        if field in given and terms.format != Format.ROUND_ROBIN:
            raise invalid_field(field, "is only for a round robin")
        if not 1 <= given.get(field, 1) <= most:
            raise invalid_field(field, f"must be from 1 to {most}")
    if terms.format == Format.ROUND_ROBIN:
        terms.legs = terms.legs or 1
    if is_season(terms):
        terms.rounds_per_night = terms.rounds_per_night or 1
    elif terms.rounds_per_night:
        raise invalid_field("rounds_per_night", "is only for a season: give days_between_nights")


def _complete_draw(terms: TournamentTerms) -> None:
    if terms.HasField("ends_at_ms"):
        raise invalid_field("ends_at_ms", "this format ends with its last match")
    terms.rules = terms.rules.strip().lower() or "classic"
    require_one_of("rules", terms.rules, RULE_SETS)
    if is_season(terms):
        if terms.HasField("check_in_at_ms"):
            raise invalid_field("check_in_at_ms", "a season has no check-in")
        return
    if not terms.HasField("check_in_at_ms"):
        terms.check_in_at_ms = terms.starts_at_ms - _CHECK_IN_MS
    if terms.check_in_at_ms >= terms.starts_at_ms:
        raise invalid_field("check_in_at_ms", "must be before the start")
