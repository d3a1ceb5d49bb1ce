"""VoiceService: the gRPC calls for speaking and listening."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Final

import structlog
from prometheus_client import Counter

from pisti_chat.messages.rules.table_roster import TableRoster
from pisti_chat.sanctions import store as offences
from pisti_chat.tables.visits import CATCH_UP_SECONDS, Visits
from pisti_chat.voice import sdp, store
from pisti_chat.voice.janus import Declined, Gone, Janus, silent
from pisti_chat.voice.link_checker import LinkChecker
from pisti_chat.voice.rooms import NO_SUCH_FEED, NO_SUCH_ROOM, Rooms
from pisti_chat.voice.store import Link
from pisti_chat.voice.turn import Turn
from pisti_contracts import voice_pb2 as pb
from pisti_contracts.accounts_pb2 import CheckSessionRequest, GetAccountRequest
from pisti_contracts.interfaces import AccountsService
from pisti_platform.ids import new_id
from pisti_platform.refusals import Conflict, Forbidden, NotFound, Refusal, invalid_field
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database

log = structlog.get_logger()

_ROOM_BITS: Final = 52

OPENED = Counter("pisti_voice_links_opened", "Voice links that were opened", ["kind"])


class VoiceApi:
    def __init__(
        self,
        runtime: Runtime,
        database: Database,
        visits: Visits,
        janus: Janus,
        link_checker: LinkChecker,
        turn: Turn | None,
    ) -> None:
        self._database = database
        self._janus = janus
        self._rooms = Rooms(janus)
        self._link_checker = link_checker
        self._visits = visits
        self._turn = turn
        self._accounts = runtime.client(AccountsService)
        self._clock = runtime.clock
        self._random = runtime.random

    async def get_voice(self, request: pb.GetVoiceRequest) -> pb.GetVoiceResponse:
        roster = await _roster(self._visits, request.caller)
        if roster.seating.is_over:
            return pb.GetVoiceResponse()
        account_id, now_ms = request.caller.account_id, self._clock.now_ms()
        return pb.GetVoiceResponse(
            enabled=True,
            ice_servers=[self._turn.server_for(account_id, now_ms)] if self._turn else [],
            speakers=list(await self._database.read(store.audible, roster)),
            links=[
                pb.VoiceLink(link_id=link.link_id, seat=link.seat)
                for link in await self._own(request.caller)
            ],
        )

    async def speak(self, request: pb.SpeakRequest) -> pb.SpeakResponse:
        caller = request.caller
        roster = await self._playing(caller)
        await self._require_vip(caller.account_id)
        await self._database.read(offences.refuse_if_muted, caller.account_id, self._clock.now_ms())
        offer = sdp.audio_without_addresses("offer", request.offer)
        room = self._random.getrandbits(_ROOM_BITS) + 1
        async with self._opening(caller, roster.seat, caller.account_id, room) as link:
            with _judging("offer"):
                answer = await self._rooms.publish(link.handle, room, offer)
        self._link_checker.announce(roster.table_id, roster.listeners)
        return pb.SpeakResponse(link_id=link.link_id, answer=answer)

    async def listen(self, request: pb.ListenRequest) -> pb.ListenResponse:
        roster = await self._playing(request.caller)
        roster.other(request.seat)
        source = (await self._database.read(store.audible, roster)).get(request.seat)
        if source is None:
            raise store.not_speaking()
        async with self._opening(
            request.caller, source.seat, source.speaker_id, source.room
        ) as link:
            offer = await self._rooms.subscribe(link.handle, link.room)
        return pb.ListenResponse(link_id=link.link_id, offer=offer)

    async def answer_offer(self, request: pb.AnswerOfferRequest) -> pb.AnswerOfferResponse:
        await self._playing(request.caller)
        found = [link for link in await self._own(request.caller) if not link.is_microphone]
        link = next((link for link in found if link.link_id == request.link_id), None)
        if link is None:
            raise _ended()
        answer = sdp.audio_without_addresses("answer", request.answer)
        with _judging("answer"):
            await self._rooms.start(link.handle, answer)
        return pb.AnswerOfferResponse()

    async def hang_up(self, request: pb.HangUpRequest) -> pb.HangUpResponse:
        table_id = (await _roster(self._visits, request.caller)).table_id
        own = await self._own(request.caller)
        await self._link_checker.enforce(
            table_id, [one for one in own if one.link_id == request.link_id]
        )
        return pb.HangUpResponse()

    async def _playing(self, caller: pb.VoiceCaller) -> TableRoster:
        visit = await self._visits.begin(caller.table_id, caller.account_id)
        roster = await visit.catch_up(CATCH_UP_SECONDS)
        roster.require_present()
        if roster.seating.is_over:
            raise Conflict("voice_closed", "The match is over, and its voice has closed.")
        return roster

    async def _require_vip(self, account_id: str) -> int:
        """Gives the end of the membership."""
        found = await self._accounts.get_account(GetAccountRequest(account_id=account_id))
        if not found.account.vip:
            raise Forbidden("vip_only", "Everyone may listen, but only VIP members may speak.")
        return found.account.vip_until_ms

    async def _learn_ends(self, link: Link) -> None:
        asked = CheckSessionRequest(session_id=link.session_id)
        session = (await self._accounts.check_session(asked)).session
        if session.account_id != link.account_id:
            raise invalid_field("session_id", "must be a session of this account")
        vip_until_ms = await self._require_vip(link.account_id) if link.is_microphone else None
        await self._database.write(
            store.set_ends, link.link_id, session.expires_at_ms, vip_until_ms
        )

    async def _own(self, caller: pb.VoiceCaller) -> list[Link]:
        return await self._database.read(store.own, caller.table_id, caller.account_id)

    @asynccontextmanager
    async def _opening(
        self, caller: pb.VoiceCaller, seat: int, speaker_id: str, room: int
    ) -> AsyncIterator[Link]:
        """The link is stored first and judged then, so that no change can slip between the two.

        An event that is heard later finds the link. One that was heard earlier is in our records,
        or in what accounts answers now.
        """
        now_ms = self._clock.now_ms()
        handle = await self._janus.attach()
        link = Link(
            link_id=new_id(now_ms, self._random),
            table_id=caller.table_id,
            account_id=caller.account_id,
            session_id=caller.session_id,
            seat=seat,
            speaker_id=speaker_id,
            room=room,
            janus_session=handle.session,
            janus_handle=handle.number,
            opened_ms=now_ms,
            checked_ms=now_ms,
        )
        await self._database.write(store.add, link)
        try:
            await self._learn_ends(link)
            # Janus then refuses the handle of a link that this has cut.
            await self._link_checker.enforce(link.table_id)
            yield link
        except (Refusal, Declined, Gone) as failure:
            await self._link_checker.enforce(link.table_id, [link])
            raise _refusal(failure) from None
        OPENED.labels("microphone" if link.is_microphone else "listener").inc()


class NoVoiceApi:
    """Where there is no Janus."""

    def __init__(self, visits: Visits) -> None:
        self._visits = visits

    async def get_voice(self, request: pb.GetVoiceRequest) -> pb.GetVoiceResponse:
        await _roster(self._visits, request.caller)
        return pb.GetVoiceResponse(enabled=False)

    async def speak(self, request: pb.SpeakRequest) -> pb.SpeakResponse:
        raise await self._off(request.caller)

    async def listen(self, request: pb.ListenRequest) -> pb.ListenResponse:
        raise await self._off(request.caller)

    async def answer_offer(self, request: pb.AnswerOfferRequest) -> pb.AnswerOfferResponse:
        raise await self._off(request.caller)

    async def hang_up(self, request: pb.HangUpRequest) -> pb.HangUpResponse:
        raise await self._off(request.caller)

    async def _off(self, caller: pb.VoiceCaller) -> Refusal:
        await _roster(self._visits, caller)
        return Conflict("voice_off", "This server has no voice.")


async def _roster(visits: Visits, caller: pb.VoiceCaller) -> TableRoster:
    return await (await visits.begin(caller.table_id, caller.account_id)).present()


def _ended() -> NotFound:
    return NotFound("link_ended", "You have no such voice link. Open another.")


@contextmanager
def _judging(field: str) -> Iterator[None]:
    """Around a request that hands Janus the player's description."""
    try:
        yield
    except Declined as declined:
        raise invalid_field(field, f"the voice server says: {declined.reason}") from None
    except Gone:
        raise _ended() from None


def _refusal(failure: Refusal | Declined | Gone) -> Refusal:
    if isinstance(failure, Refusal):
        return failure
    if isinstance(failure, Gone) or failure.code in (NO_SUCH_ROOM, NO_SUCH_FEED):
        return store.not_speaking()
    log.error("Janus declined", code=failure.code, reason=failure.reason)
    return silent()
