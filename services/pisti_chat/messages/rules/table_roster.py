"""Who sits at a table, seen from one seat. It decides who may talk and who hears."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import orjson

from pisti_contracts.table_pb2 import SeatState
from pisti_platform.refusals import Forbidden, invalid_field


class Occupant(NamedTuple):
    # Empty for a bot.
    account_id: str
    # What a block names. A bot goes by its name, so that a block follows it like a person.
    key: str
    bot_name: str
    left: bool


@dataclass(frozen=True, slots=True)
class TableRoster:
    table_id: str
    seat: int
    occupants: tuple[Occupant, ...]
    is_over: bool
    in_hand: bool

    @classmethod
    def of(cls, state: SeatState) -> Self:
        shown = orjson.loads(state.json)
        table_id = shown["table_id"]
        occupants = []
        for number, account_id in enumerate(state.account_ids):
            seat = shown["seats"][number]
            name = "" if account_id else seat["name"] or ""
            key = account_id or f"bot {name or (table_id, number)}"
            occupants.append(Occupant(account_id, key, name, seat["left"]))
        return cls(
            table_id,
            shown["seat"],
            tuple(occupants),
            is_over=shown["result"] is not None,
            in_hand=shown["turn"] is not None,
        )

    @property
    def account_id(self) -> str:
        return self.occupants[self.seat].account_id

    @property
    def listeners(self) -> list[str]:
        return [one.account_id for one in self.occupants if one.account_id and self._hears(one)]

    def require_present(self) -> None:
        if not self._hears(self.occupants[self.seat]):
            raise Forbidden("left_table", "You have left this table.")

    def other(self, seat: int) -> Occupant:
        if seat == self.seat or not 0 <= seat < len(self.occupants):
            raise invalid_field("seat", "must be another seat of this table")
        return self.occupants[seat]

    def _hears(self, occupant: Occupant) -> bool:
        return self.is_over or not occupant.left
