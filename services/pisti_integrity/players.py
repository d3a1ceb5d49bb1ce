"""Asks the accounts service who a player is. Staff pages go without the names while it is down."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from pisti_contracts import interfaces
from pisti_contracts.account_admin_pb2 import FindAccountRequest, FindAccountResponse
from pisti_contracts.accounts_pb2 import ListProfilesRequest
from pisti_contracts.disputes_pb2 import Person
from pisti_integrity.time_limits import EXTRA_SECONDS, Patience
from pisti_platform.refusals import NotFound, Unavailable
from pisti_platform.runtime import Runtime

_NAMES_PER_CALL: Final = 100


class Players:
    def __init__(self, runtime: Runtime, wait_seconds: float) -> None:
        self._accounts = runtime.client(interfaces.AccountsService)
        self._admin = runtime.client(interfaces.AccountAdminService)
        self._patience = Patience(runtime.clock, "accounts")
        self._wait_seconds = wait_seconds
        self._names_seconds = min(wait_seconds, EXTRA_SECONDS)

    async def find_account(self, request: FindAccountRequest) -> FindAccountResponse:
        return await self._patience.ask(self._admin.find_account(request), self._wait_seconds)

    async def find(self, name_or_id: str, an_id: str) -> Person:
        """`an_id` is the same, if it has an id's form. Matches outlive an account, under its id."""
        seconds = self._names_seconds if an_id else self._wait_seconds
        try:
            asking = self._admin.find_account(FindAccountRequest(query=name_or_id))
            account = (await self._patience.ask(asking, seconds)).standing.account
        except NotFound:
            return Person(account_id=an_id)
        except Unavailable:
            if not an_id:
                raise
            return Person(account_id=an_id, name_unavailable=True)
        return Person(account_id=account.account_id, name=account.username)

    async def name(self, people: Sequence[Person]) -> None:
        fill_in(people, await self.names_of(one.account_id for one in people))

    async def names_of(self, account_ids: Iterable[str]) -> dict[str, str] | None:
        """By account id. None if the accounts service did not answer."""
        if not (wanted := sorted(set(account_ids) - {""})):
            return {}
        return await self._patience.if_up(self._names(wanted), self._names_seconds)

    async def _names(self, account_ids: Sequence[str]) -> dict[str, str]:
        names = {}
        for start in range(0, len(account_ids), _NAMES_PER_CALL):
            request = ListProfilesRequest(account_ids=account_ids[start : start + _NAMES_PER_CALL])
            for profile in (await self._accounts.list_profiles(request)).profiles:
                names[profile.account_id] = profile.username
        return names


def fill_in(people: Iterable[Person], names: Mapping[str, str] | None) -> None:
    for person in people:
        if names is None:
            person.name_unavailable = bool(person.account_id)
        elif person.account_id in names:
            person.name = names[person.account_id]
