"""Brings a player's new name to everybody on this gateway who is being shown the old one."""

import orjson

from pisti_contracts.names_pb2 import AccountRenamed
from pisti_gateway.backend import Backend
from pisti_gateway.line.views import FOLLOWING_NAMES


def drop_old(backend: Backend, account_id: str) -> None:
    """The route that renames calls it too, so that its own gateway need not wait for the event."""
    if old_name := backend.names.forget(account_id):
        for view in FOLLOWING_NAMES:
            backend.lines.followers(view).changed(old_name)
        for bracket in backend.lines.brackets.values():
            bracket.changed()


def spread(backend: Backend, event: AccountRenamed) -> None:
    drop_old(backend, event.account_id)
    backend.tasks.spawn(_tell_tables(backend, event.account_id))


async def _tell_tables(backend: Backend, account_id: str) -> None:
    if not (sockets := [one for one in backend.sockets if account_id in one.seated]):
        return
    if name := (await backend.names.of([account_id]))[0]:
        for socket in sockets:
            seat = socket.seated.index(account_id)
            socket.send(orjson.dumps({"type": "renamed", "seat": seat, "name": name}))
