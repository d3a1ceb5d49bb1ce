"""Which tables are open to onlookers, and which of them is featured."""

from collections.abc import Iterable
from typing import Final

from pisti_contracts import table_pb2 as pb

_PUBLIC: Final = (pb.MODE_QUICK, pb.MODE_LOUNGE, pb.MODE_TOURNAMENT)
# A tournament may be for invited players only, so it is found through its own page.
_FEATURED: Final = (pb.MODE_QUICK, pb.MODE_LOUNGE)


def is_watchable(terms: pb.TableSpec) -> bool:
    """A private table's terms hold its host's choice."""
    return terms.mode in _PUBLIC or (terms.mode == pb.MODE_PRIVATE and terms.watchable)


def to_feature(live: Iterable[pb.TableSpec], restricted_lounge: str) -> list[pb.TableSpec]:
    """The highest stake first, and then the newest. It never looks at the seats, or at bots.

    A seat in the restricted lounge says something about the player, so it is not put on show.
    """
    fit = (
        spec
        for spec in live
        if spec.watchable and spec.mode in _FEATURED and spec.lounge != restricted_lounge
    )
    return sorted(fit, key=lambda spec: (spec.stake, spec.table_id), reverse=True)
