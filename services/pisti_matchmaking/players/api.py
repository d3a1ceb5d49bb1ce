"""The call by which a gateway says whose apps are open."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from pisti_contracts import matchmaking_pb2 as pb
from pisti_matchmaking.api_base import ApiBase
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.players import presence
from pisti_matchmaking.players.gate import ids_among
from pisti_platform.refusals import NotFound, Unavailable

_TABLES_AT_ONCE: Final = 16


class PresenceApi(ApiBase):
    async def note_presence(self, request: pb.NotePresenceRequest) -> pb.NotePresenceResponse:
        present_ids = ids_among("present_account_ids", request.present_account_ids)
        gone_ids = set(ids_among("gone_account_ids", request.gone_account_ids)) - {*present_ids}
        held = await self._database.read(claims.among, [*present_ids, *gone_ids])
        moment = self._now()
        here = [claim for claim in held if claim.account_id not in gone_ids]
        seen = [
            claim.account_id
            for claim in here
            if claim.kind != Kind.SEAT and presence.is_worth_noting(claim, moment)
        ]
        left = [
            one.account_id for one in held if one.account_id in gone_ids and one.kind == Kind.ROOM
        ]
        if seen or left:
            await self._database.write(presence.note, moment, seen, left)
        await self._keep_seats([claim for claim in here if claim.kind == Kind.SEAT])
        return pb.NotePresenceResponse()

    async def _keep_seats(self, seats: Sequence[Claim]) -> None:
        by_table: defaultdict[str, list[str]] = defaultdict(list)
        for claim in seats:
            by_table[claim.place].append(claim.account_id)
        tables = iter(by_table.items())

        async def keep_some() -> None:
            for table_id, account_ids in tables:
                # A table that is out of reach has stopped its clocks.
                with suppress(Unavailable, NotFound):
                    await self._seating.keep(table_id, account_ids)

        await asyncio.gather(*(keep_some() for _ in range(min(len(by_table), _TABLES_AT_ONCE))))
