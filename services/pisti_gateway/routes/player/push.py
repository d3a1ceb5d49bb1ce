"""Web Push, for the device that holds the caller's session."""

from typing import Literal

from pydantic import Field

from pisti_contracts import push_pb2 as pb
from pisti_contracts.interfaces import PushService
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call, Routes

routes = Routes("Push")


class DeviceKeys(Body):
    p256dh: str = Field(max_length=128)
    auth: str = Field(max_length=64)


class NewPushSubscription(Body):
    """What a browser's `PushSubscription.toJSON()` gives, and the sorts of push to send."""

    endpoint: str = Field(max_length=2048)
    keys: DeviceKeys
    sorts: list[Literal["tournament", "invitation", "table"]] = Field(min_length=1, max_length=3)


@routes.add("GET /v1/me/push")
async def get_push(call: Call) -> pb.PushState:
    """The key to subscribe with, and this session's subscription."""
    request = pb.GetPushRequest(session_id=call.identity.session_id)
    return (await call.backend.client(PushService).get_push(request)).state


@routes.add("PUT /v1/me/push")
async def subscribe_to_push(call: Call, body: NewPushSubscription) -> pb.PushState:
    """Have this device called by Web Push, until the session ends.

    It replaces the session's subscription, and any other at the same endpoint. An account keeps
    its 10 newest.

    Refusals: 403 `push_off`; 422 `push_service_unknown`.
    """
    request = pb.SubscribeRequest(
        **call.identity._asdict(),
        **dict(body.keys),
        endpoint=body.endpoint,
        sorts=body.sorts,
        site=call.request.host.encode(errors="replace").decode(),
    )
    return (await call.backend.client(PushService).subscribe(request)).state


@routes.add("DELETE /v1/me/push")
async def unsubscribe_from_push(call: Call) -> None:
    """End this session's subscription, if it has one."""
    request = pb.UnsubscribeRequest(session_id=call.identity.session_id)
    await call.backend.client(PushService).unsubscribe(request)
