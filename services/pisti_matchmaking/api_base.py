"""What each feature's calls are built on. `app.py` joins them into MatchmakingService."""

from collections.abc import Callable
from typing import Final

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.interfaces import FriendsService
from pisti_matchmaking import lookups
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.formation.rules import mode_of
from pisti_matchmaking.formation.seating import Seating
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.lounges.admission import Admission
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players import presence
from pisti_matchmaking.players import store as players
from pisti_matchmaking.players.gate import Gate
from pisti_matchmaking.queue import tickets
from pisti_matchmaking.queue.joining import Joining
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.sweeps import Sweeps
from pisti_platform.batcher import Batcher
from pisti_platform.request_queue import RequestQueue
from pisti_platform.storage.database import Database

# Judging who may sit in a lounge takes calls to the wallet and to accounts, which a batch shares.
_ADMISSIONS_AT_ONCE: Final = 200
_ADMISSION_SECONDS: Final = 2


class ApiBase:
    def __init__(
        self,
        database: Database,
        gate: Gate,
        seating: Seating,
        admission: Admission,
        sweeps: Sweeps,
        friends: FriendsService,
        now: Callable[[], Moment],
    ) -> None:
        self._database = database
        self._gate = gate
        self._seating = seating
        self._admission = admission
        self._sweeps = sweeps
        self._friends = friends
        self._now = now
        self._joining = Joining(database, now)
        self._notices = lookups.by_id(database, tickets.notices_for)
        self._maintenance_checks = Batcher(self._require_no_maintenance)
        self._lounge_joins = RequestQueue(_ADMISSIONS_AT_ONCE, _ADMISSION_SECONDS)
        self._lounge_lists = RequestQueue(_ADMISSIONS_AT_ONCE, _ADMISSION_SECONDS)

    async def _visit(
        self, account_id: str, *, is_asked: bool = True, is_coming: bool = True
    ) -> pb.Whereabouts:
        """Says where the account is. If the player asked, it notes that they have not gone away."""
        claim = await self._seating.claim_of(account_id, is_present=is_asked and is_coming)
        moment = self._now()
        if claim and await self._is_due_a_check(claim, moment):
            await self._sweeps.check_again([claim])
            claim = await self._seating.claim_of(account_id)
        if claim is None:
            return pb.Whereabouts(dropped=await self._notices.ask(account_id))
        if claim.kind == Kind.SEAT:
            spec = await self._seating.spec_of(claim.place)
            return pb.Whereabouts(table_id=claim.place, mode=mode_of(spec))
        if is_asked and presence.is_worth_noting(claim, moment):
            await self._database.write(presence.note, moment, [account_id])
        if claim.kind == Kind.ROOM:
            return pb.Whereabouts(room_code=claim.place)
        pool = await self._pool_of(claim)
        return pb.Whereabouts(
            ticket=pb.Ticket(
                players=pool.players,
                rules=pool.rules,
                lounge=pool.lounge or None,
                people_only=claim.people_only,
                any_rules=bool(claim.any_rules),
                waited_ms=max(0, moment.now_ms - claim.since_ms),
            )
        )

    async def _is_due_a_check(self, claim: Claim, moment: Moment) -> bool:
        if claim.resting_until_ms is not None:
            return claim.resting_until_ms <= moment.now_ms
        if claim.kind != Kind.TICKET or claim.lounge != lounges.HAS_ODA:
            return False
        # By the clock, since the event that VIP has run out may be late.
        standing = await self._database.read(players.of, claim.account_id)
        return bool(standing and standing.lost_vip_between(claim.since_ms, moment.now_ms))

    async def _pool_of(self, claim: Claim) -> Pool:
        if claim.pool:
            return Pool.from_key(claim.pool)
        # The stakes of a rematch are being held.
        spec = await self._seating.spec_of(claim.place)
        return Pool(len(spec.seats), spec.rules, spec.lounge)

    async def _require_no_maintenance(self, requests: list[None]) -> list[None]:
        await self._database.read(maintenance.require_off, self._now())
        return requests
