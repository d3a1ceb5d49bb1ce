"""PushService: the gRPC calls by which a device subscribes."""

import re
from typing import Final

from pisti_contracts import push_pb2 as pb
from pisti_inbox.push import keys, store
from pisti_inbox.push.rules import endpoints
from pisti_inbox.push.rules.occasions import SORTS
from pisti_inbox.push.settings import PushSettings
from pisti_platform.clock import Clock
from pisti_platform.ids import is_id
from pisti_platform.refusals import Forbidden, Invalid, invalid_field, unavailable
from pisti_platform.storage.database import Database

_SITE: Final = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


class PushApi:
    def __init__(
        self, database: Database, clock: Clock, settings: PushSettings, key: keys.ServerKey
    ) -> None:
        self._database = database
        self._clock = clock
        self._is_on = settings.push
        self._named = endpoints.named_hosts(settings.push_hosts)
        self._key = key

    async def get_push(self, request: pb.GetPushRequest) -> pb.GetPushResponse:
        _check_ids(session_id=request.session_id)
        subscription = await self._database.read(store.of_session, request.session_id)
        return pb.GetPushResponse(state=await self._state(subscription))

    async def subscribe(self, request: pb.SubscribeRequest) -> pb.SubscribeResponse:
        _check_ids(account_id=request.account_id, session_id=request.session_id)
        if not self._is_on:
            raise Forbidden("push_off", "This server sends no push notifications.")
        if not (endpoint := endpoints.allowed(request.endpoint, self._named)):
            raise Invalid("push_service_unknown", "This server does not send to that push service.")
        if not keys.are_device_keys(request.p256dh, request.auth):
            raise invalid_field("keys", "must be a P-256 public key and 16 bytes, in base64url")
        if not request.sorts or not set(request.sorts) <= set(SORTS):
            raise invalid_field("sorts", f"must be one or more of {', '.join(SORTS)}")
        if not _SITE.fullmatch(request.site):
            raise invalid_field("site", "must be a host")
        request.sorts[:] = [sort for sort in SORTS if sort in request.sorts]
        subscription = await self._database.write(
            store.subscribe, request, endpoint.service, self._clock.now_ms()
        )
        if subscription is None:
            # Not `unauthenticated`: if a ban was lifted a moment ago, the token is good.
            raise unavailable("The inbox")
        return pb.SubscribeResponse(state=await self._state(subscription))

    async def unsubscribe(self, request: pb.UnsubscribeRequest) -> pb.UnsubscribeResponse:
        _check_ids(session_id=request.session_id)
        await self._database.write(store.unsubscribe, request.session_id)
        return pb.UnsubscribeResponse()

    async def list_subscriptions(
        self, request: pb.ListSubscriptionsRequest
    ) -> pb.ListSubscriptionsResponse:
        _check_ids(account_id=request.account_id)
        found = await self._database.read(store.of_account, request.account_id)
        return pb.ListSubscriptionsResponse(subscriptions=found)

    async def _state(self, subscription: pb.PushSubscription | None) -> pb.PushState:
        public_key = (await self._key.get()).public_key if self._is_on else None
        return pb.PushState(public_key=public_key, subscription=subscription)


def _check_ids(**ids: str) -> None:
    for field, text in ids.items():
        if not is_id(text):
            raise invalid_field(field, "must be an id, of 26 letters and digits")
