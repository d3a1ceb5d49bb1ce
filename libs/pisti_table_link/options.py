"""The choices that make a table, checked wherever they enter a service."""

from collections.abc import Iterable

from pisti_platform.refusals import invalid_field
from pisti_rules.rulesets import PLAYER_COUNTS, RULE_SETS, TARGETS
from pisti_strategy.levels import Level


def check_options(
    players: int, rules: str, target: int = TARGETS[0], level: str = Level.MEDIUM
) -> None:
    require_one_of("players", players, PLAYER_COUNTS)
    require_one_of("rules", rules, RULE_SETS)
    require_one_of("target", target, TARGETS)
    require_one_of("level", level, Level)


def require_one_of(field: str, value: object, choices: Iterable[object]) -> None:
    allowed = list(choices)
    if value not in allowed:
        raise invalid_field(field, f"must be one of {', '.join(map(str, allowed))}")
