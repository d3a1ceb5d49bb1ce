"""Who sits at a table, seen from one seat. It decides who may talk and who hears."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from pisti_chat.tables.rules import Seating
from pisti_platform.refusals import Forbidden, invalid_field


class Occupant(NamedTuple):
    # Empty for a bot.
    account_id: str
    # What a block names. A bot goes by its name, so that a block follows it like a person.
    key: str
    bot_name: str


@dataclass(frozen=True, slots=True)
class TableRoster:
    table_id: str
    seat: int
    occupants: tuple[Occupant, ...]
    seating: Seating

    @classmethod
    def of(cls, table_id: str, caller_id: str, seating: Seating, bot_names: Sequence[str]) -> Self:
        occupants = []
        for number, account_id in enumerate(seating.account_ids):
            name = bot_names[number] if bot_names else ""
            key = account_id or f"bot {name or (table_id, number)}"
            occupants.append(Occupant(account_id, key, name))
        return cls(table_id, seating.account_ids.index(caller_id), tuple(occupants), seating)

    @property
    def account_id(self) -> str:
        return self.occupants[self.seat].account_id

    @property
    def listeners(self) -> list[str]:
        if self.seating.is_over:
            return [account_id for account_id in self.seating.account_ids if account_id]
        return self.seating.playing_account_ids

    @property
    def is_present(self) -> bool:
        return self.account_id in self.listeners

    def require_present(self) -> None:
        if not self.is_present:
            raise Forbidden("left_table", "You have left this table.")

    def other(self, seat: int) -> Occupant:
        if seat == self.seat or not 0 <= seat < len(self.occupants):
            raise invalid_field("seat", "must be another seat of this table")
        return self.occupants[seat]
