"""FlagService: the gRPC calls for listing and deciding flags."""

import orjson

from pisti_contracts import flags_pb2 as pb
from pisti_integrity.collusion.rules.turkish_evidence import in_turkish
from pisti_integrity.flags import store
from pisti_integrity.players import Players
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_integrity.texts import identifier, one_of, prose


class FlagApi:
    def __init__(self, auth: StaffAuth, players: Players) -> None:
        self._auth = auth
        self._players = players

    async def list_flags(self, request: pb.ListFlagsRequest) -> pb.ListFlagsResponse:
        account_id, kind = identifier(request.account_id), identifier(request.kind)
        async with self._auth.acting(request.token, "list_flags", account_id):
            statuses = (store.OPEN, *store.DECISIONS)
            status = request.status and one_of(request.status, statuses, "status")
            found, cursor = await self._auth.database.read(
                store.listed, status, kind, account_id, request.page
            )
            await self._players.name([person for flag in found for person in flag.accounts])
            return pb.ListFlagsResponse(flags=found, next=cursor)

    async def get_flag(self, request: pb.GetFlagRequest) -> pb.GetFlagResponse:
        async with self._auth.acting(request.token, "read_flag", request.flag_id):
            flag = await self._auth.database.read(store.get, request.flag_id)
            await self._players.name(flag.accounts)
            return pb.GetFlagResponse(flag=_with_turkish(flag))

    async def decide_flag(self, request: pb.DecideFlagRequest) -> pb.DecideFlagResponse:
        async with self._auth.acting(
            request.token, "decide_flag", request.flag_id, decision=request.decision
        ) as member:
            flag = await self._auth.database.write(
                store.decide,
                request.flag_id,
                one_of(request.decision, store.DECISIONS, "decision"),
                prose(request.note, "note", may_be_empty=True),
                member.username,
                self._auth.clock.now_ms(),
            )
            await self._players.name(flag.accounts)
            return pb.DecideFlagResponse(flag=_with_turkish(flag))


def _with_turkish(flag: pb.Flag) -> pb.Flag:
    flag.evidence_tr = orjson.dumps(in_turkish(orjson.loads(flag.evidence))).decode()
    return flag
