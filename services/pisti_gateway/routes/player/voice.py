"""Voice at a table. Only SDP passes through here: the sound goes between browser and Janus."""

from typing import Final

from pydantic import Field

from pisti_contracts import voice_pb2 as pb
from pisti_contracts.interfaces import VoiceService
from pisti_contracts.signals import VOICE_CHANGES
from pisti_gateway.backend import Backend
from pisti_gateway.http import answers
from pisti_gateway.http.bodies import Body, Count
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player.chat import require_seat
from pisti_platform.bus.interface import Bus

_CHANGED: Final = answers.encode({"type": "voice"})


class Offer(Body):
    offer: str = Field(description="SDP with one audio stream. It needs no candidates.")


class Source(Body):
    seat: Count


class Answer(Body):
    answer: str = Field(description="SDP. It needs no candidates.")


routes = Routes("Voice", admit=require_seat)


@routes.add("GET /v1/tables/{id}/voice")
async def get_voice(call: Call) -> pb.GetVoiceResponse:
    """The seats that the caller can hear, and the caller's links."""
    return await _voice(call).get_voice(pb.GetVoiceRequest(caller=_caller(call)))


@routes.add("POST /v1/tables/{id}/voice/speak")
async def speak(call: Call, body: Offer) -> pb.SpeakResponse:
    """Open a link for the caller's microphone. For VIP members.

    Refusals: 403 `vip_only`; 409 `voice_off`, `voice_closed`; 422 `chat_muted`.
    """
    return await _voice(call).speak(pb.SpeakRequest(caller=_caller(call), offer=body.offer))


@routes.add("POST /v1/tables/{id}/voice/listen")
async def listen(call: Call, body: Source) -> pb.ListenResponse:
    """Open a link that brings one seat's voice.

    Refusals: 409 `voice_off`, `voice_closed`, `not_speaking`.
    """
    return await _voice(call).listen(pb.ListenRequest(caller=_caller(call), seat=body.seat))


@routes.add("PUT /v1/tables/{id}/voice/links/{link_id}")
async def answer_offer(call: Call, body: Answer) -> None:
    """Answer the offer of a listening link.

    Refusals: 404 `link_ended`.
    """
    request = pb.AnswerOfferRequest(
        caller=_caller(call), link_id=call.path("link_id"), answer=body.answer
    )
    await _voice(call).answer_offer(request)


@routes.add("DELETE /v1/tables/{id}/voice/links/{link_id}")
async def hang_up(call: Call) -> None:
    """End a link."""
    await _voice(call).hang_up(pb.HangUpRequest(caller=_caller(call), link_id=call.path("link_id")))


def subscribe(bus: Bus, backend: Backend) -> None:
    def pass_on(changed: pb.VoiceChanged) -> None:
        for account_id in changed.recipient_account_ids:
            backend.sockets.send_to(account_id, changed.table_id, _CHANGED)

    bus.listen_at_mailbox(VOICE_CHANGES, pb.VoiceChanged, pass_on)


def _voice(call: Call) -> VoiceService:
    return call.backend.client(VoiceService)


def _caller(call: Call) -> pb.VoiceCaller:
    return pb.VoiceCaller(
        table_id=call.path("id"), account_id=call.account_id, session_id=call.identity.session_id
    )
