"""A table as its events describe it. They give the same result in any order."""

from typing import Final, NamedTuple

from pisti_contracts import table_pb2 as pb

TableEvent = pb.TableOpened | pb.HandStarted | pb.HandEnded | pb.SeatVacated | pb.TableClosed

# The table's clock may be a little ahead of ours, and a line takes time to deliver.
_DEAL_MARGIN_MS: Final = 500
# Here the players asked for the bots, so these have no names.
_CHOSEN_BOTS: Final = (pb.MODE_PRACTICE, pb.MODE_PRIVATE)


class Seating(NamedTuple):
    # By seat, empty for a bot.
    account_ids: tuple[str, ...]
    # True also where every seat is a person's, so that chat treats such a table alike.
    may_hide_bots: bool
    left_seats: frozenset[int] = frozenset()
    # The last hand that was heard of, and the pause after it.
    hand_number: int = 0
    pause_from_ms: int = 0
    pause_until_ms: int = 0
    ended_at_ms: int | None = None

    @property
    def is_over(self) -> bool:
        return self.ended_at_ms is not None

    @property
    def playing_account_ids(self) -> list[str]:
        staying = (one for seat, one in enumerate(self.account_ids) if seat not in self.left_seats)
        return [] if self.is_over else [one for one in staying if one]

    def hand_may_be_on(self, now_ms: int) -> bool:
        """A deal may not have been heard of yet, so only a pause or the end rules one out."""
        is_paused = self.pause_from_ms <= now_ms < self.pause_until_ms - _DEAL_MARGIN_MS
        return not (self.is_over or is_paused)


def table_id_of(event: TableEvent) -> str:
    if isinstance(event, pb.TableOpened | pb.TableClosed):
        return event.spec.table_id
    return event.table_id


def evolve(seating: Seating | None, event: TableEvent) -> Seating | None:
    if isinstance(event, pb.TableOpened):
        return seating or _opened(event.spec)
    if isinstance(event, pb.TableClosed):
        return (seating or _opened(event.spec))._replace(ended_at_ms=event.outcome.ended_at_ms)
    if seating is None:
        return None
    match event:
        case pb.SeatVacated(account_id=account_id) if account_id in seating.account_ids:
            seat = seating.account_ids.index(account_id)
            return seating._replace(left_seats=seating.left_seats | {seat})
        case pb.HandStarted(hand_number=number) if number > seating.hand_number:
            return seating._replace(hand_number=number, pause_from_ms=0, pause_until_ms=0)
        case pb.HandEnded(hand_number=number) if number >= seating.hand_number:
            return seating._replace(
                hand_number=number, pause_from_ms=event.at_ms, pause_until_ms=event.next_hand_at_ms
            )
    return seating


def with_answer(seating: Seating | None, answer: pb.GetSeatingResponse) -> Seating | None:
    """Adds what the table service has said. In the first release it gave only the outcome."""
    if seating is None and not answer.HasField("spec"):
        return None
    seating = seating or _opened(answer.spec)
    if answer.HasField("outcome"):
        return seating._replace(ended_at_ms=answer.outcome.ended_at_ms)
    return seating._replace(left_seats=seating.left_seats.union(answer.left_seats))


def _opened(spec: pb.TableSpec) -> Seating:
    return Seating(tuple(seat.account_id for seat in spec.seats), spec.mode not in _CHOSEN_BOTS)
