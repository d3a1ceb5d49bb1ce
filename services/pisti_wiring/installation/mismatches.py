"""Finds the parts of an installation that are missing or do not belong with the others."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from pisti_platform.settings import CannotStart
from pisti_wiring.installation.runs import Marks, Part
from pisti_wiring.services import FIRST_SERVICES

ADVICE: Final = (
    "Put back what belongs there, or restore a whole backup with `pisti restore`. "
    "If it is lost for good, see `pisti accept-loss`."
)

# Stands for the witness that is no database.
_NOTES: Final = ""


class Mismatch(NamedTuple):
    # A service, or the signing key's file name.
    part: str
    text: str
    # It is missing or empty.
    is_absent: bool = False
    is_unreadable: bool = False


class NotWhole(CannotStart):
    def __init__(self, mismatches: Sequence[Mismatch]) -> None:
        super().__init__(f"{'; '.join(one.text for one in mismatches)}. {ADVICE}")
        self.mismatches = mismatches


def require_none(mismatches: Sequence[Mismatch]) -> None:
    if mismatches:
        raise NotWhole(mismatches)


def find(parts: Mapping[str, Part], notes: Marks | None = None) -> list[Mismatch]:
    """`notes` are marks that were kept outside the databases."""
    witnesses = {service: part.seen for service, part in parts.items()} | {_NOTES: notes or {}}
    expected = {service for seen in witnesses.values() for service in seen}
    if any(part.is_inherited for part in parts.values()):
        expected |= set(FIRST_SERVICES)
    absent = [
        Mismatch(service, f"{part.name} {part.absence}", is_absent=True)
        for service, part in parts.items()
        if part.absence and service in expected
    ]
    readable = {
        service: part
        for service, part in parts.items()
        if not part.absence and part.runs is not None
    }
    return absent + _blame(parts, list(_disagreements(readable, witnesses)))


class _Disagreement(NamedTuple):
    """The witness knows of commits that the other does not have."""

    witness: str
    behind: str
    is_foreign: bool = False


def _disagreements(
    parts: Mapping[str, Part], witnesses: Mapping[str, Marks]
) -> Iterator[_Disagreement]:
    for witness, seen in witnesses.items():
        for service, mark in seen.items():
            if (part := parts.get(service)) and not part.has_reached(mark):
                origins = {run.origin for run in (part.runs or {}).values()}
                yield _Disagreement(witness, service, bool(origins - {mark.origin}))
    # Before runs were recorded, the only marks were the consumers' positions.
    for reader, part in parts.items():
        for service, shard, position in part.cursors:
            source = parts.get(service)
            if source and not (part.runs and source.runs) and position > source.heads.get(shard, 0):
                yield _Disagreement(reader, service)


def _blame(parts: Mapping[str, Part], disagreements: Sequence[_Disagreement]) -> list[Mismatch]:
    """If one part is in every disagreement, it is the odd one. Otherwise all behind are named."""
    if not disagreements:
        return []
    behind = {one.behind for one in disagreements}
    suspects = [s for s in parts if all(s in (one.witness, one.behind) for one in disagreements)]
    if len(suspects) == 1:
        [odd] = suspects
        if any(one.is_foreign for one in disagreements):
            how = "is from another installation"
        elif odd not in behind:
            how = "is newer than the other databases"
        elif len(behind) > 1:
            how = "is from another installation, or from a copy of this one that ran separately"
        else:
            how = "is older than the other databases, or has lost its latest commits"
        return [Mismatch(odd, f"{parts[odd].name} {how}")]
    mismatches = []
    for service in filter(behind.__contains__, parts):
        witnesses = {one.witness for one in disagreements if one.behind == service} - {_NOTES}
        names = ", ".join(parts[one].name for one in sorted(witnesses))
        how = f"is older than {names}, or from another installation"
        text = f"{parts[service].name} {how if names else 'has lost its latest commits'}"
        mismatches.append(Mismatch(service, text))
    return mismatches
