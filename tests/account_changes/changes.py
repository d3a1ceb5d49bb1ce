"""The changes to an account: the columns of docs/account-changes.md.

Each is made to Ada. Can is the player whom she shares the scene with.
"""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple

from tests.account_changes import steps

NEW_PASSWORD = "kahve ve lokum"


class Need(Enum):
    """What must be there before a change can be made."""

    VIP = auto()
    SHARED_TABLE = auto()
    FINISHED_MATCH = auto()


class Change(NamedTuple):
    make: Callable[["Cell"], Awaitable[None]]
    needs: Need | None


CHANGES = {}


def change(column, needs=None):
    def add(make):
        CHANGES[column] = Change(make, needs)
        return make

    return add


class Cell:
    """One scene's two players, and the change that is in store for Ada."""

    def __init__(self, stage, column):
        self.stage = stage
        self.ada = self.can = None
        # An earlier table of the two, or the scene's own finished match.
        self.table_id = None
        self.is_banned = False
        self._change = CHANGES[column]

    async def cast(self, *, vip=False):
        """Two new players, ready for the change."""
        await self._sign_up(vip)
        if self._change.needs in (Need.SHARED_TABLE, Need.FINISHED_MATCH):
            self.table_id = await steps.sit_in_private(self.ada, self.can)
            if self._change.needs is Need.FINISHED_MATCH:
                await steps.walk_out(self.ada, self.can)
            else:
                await self.ada.post("leave")
        await self.stage.settle()
        return self.ada, self.can

    async def cast_for_match(self, *, vip=False):
        """Two new players. The scene must give them a match of its own, and set `table_id`."""
        await self._sign_up(vip)
        await self.stage.settle()
        return self.ada, self.can

    async def play_match(self):
        """At the table where the two sit. Ada is whoever wins."""
        self.table_id = self.ada.table_id
        self.ada, self.can = await steps.play_match(self.stage, self.ada, self.can)
        return self.ada, self.can

    async def change(self):
        """Makes the change, and waits until every service has heard of it."""
        await self._change.make(self)
        await self.stage.settle()

    async def ada_afterwards(self):
        """Ada in a new session, or None if she is deleted. A ban is lifted, so she can look."""
        if self.is_banned:
            await _lift(self)
            await self.stage.settle()
        return await self.ada.signed_in_again()

    async def _sign_up(self, vip):
        self.ada, self.can = await self.stage.member(), await self.stage.member()
        if vip or self._change.needs is Need.VIP:
            for player in (self.ada, self.can):
                await steps.make_vip(self.stage, player)


@change("Sign-out")
async def _sign_out(cell):
    await cell.ada.delete("/v1/sessions/current")


@change("New password")
async def _set_password_on_another_device(cell):
    device = await cell.ada.signed_in_again()
    await device.post(
        "/v1/me/password", current_password=device.password, new_password=NEW_PASSWORD
    )
    cell.ada.password = NEW_PASSWORD


@change("Ban")
async def _ban(cell):
    await steps.ban(cell.stage, cell.ada)
    cell.is_banned = True


async def _lift(cell):
    await steps.lift_ban(cell.stage, cell.ada)
    cell.is_banned = False


@change("Ban lifted")
async def _ban_and_lift(cell):
    await _ban(cell)
    await cell.stage.settle()
    await _lift(cell)


@change("Deletion")
async def _delete(cell):
    await cell.ada.post("/v1/me/deletion", password=cell.ada.password)


@change("Block", Need.SHARED_TABLE)
async def _be_blocked(cell):
    await steps.block(cell.can, cell.table_id)


@change("Break")
async def _take_a_break(cell):
    await cell.ada.post("/v1/me/break", days=30)


@change("Exclusion")
async def _exclude(cell):
    await cell.ada.post("/v1/me/exclusion", months=6)


@change("VIP's end", Need.VIP)
async def _end_vip(cell):
    await steps.make_vip(cell.stage, cell.ada, for_ms=0)


@change("Void", Need.FINISHED_MATCH)
async def _void(cell):
    await steps.void(cell.stage, cell.table_id)
