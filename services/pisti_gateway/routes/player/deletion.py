"""Deleting one's account."""

from pisti_contracts import privacy_pb2 as pb
from pisti_contracts.interfaces import PrivacyService
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_gateway.backend import Backend
from pisti_gateway.http.bodies import Body
from pisti_gateway.http.routing import Call, Routes
from pisti_platform.bus.interface import Bus

routes = Routes("Privacy")


class DeletionConfirmation(Body):
    # Only if the account has one.
    password: str | None = None


@routes.add("POST /v1/me/deletion", allow_banned=True)
async def request_deletion(call: Call, body: DeletionConfirmation) -> pb.Deletion:
    """Delete the account: now, or once stakes are settled and any exclusion has run out.

    A guest sends no password. A full account that has none must have signed in within 10 minutes.
    Changing the password and deleting the account share 10 tries, and then get one every 30 s.

    Refusals: 403 `wrong_password`, `recent_sign_in_needed`.
    """
    backend = call.backend
    backend.limits.guesses.take(call.account_id)
    request = pb.RequestDeletionRequest(
        account_id=call.account_id,
        password=body.password or "",
        session_id=call.identity.session_id,
    )
    answer = await backend.client(PrivacyService).request_deletion(request)
    for ended in answer.ended_sessions:
        backend.sessions.end(ended)
    backend.names.forget(call.account_id)
    return answer.deletion


@routes.add("GET /v1/me/deletion", allow_banned=True)
async def get_deletion(call: Call) -> pb.Deletion:
    """Whether a deletion is waiting."""
    request = pb.GetDeletionRequest(account_id=call.account_id)
    return (await call.backend.client(PrivacyService).get_deletion(request)).deletion


@routes.add("DELETE /v1/me/deletion", allow_banned=True)
async def cancel_deletion(call: Call) -> pb.Deletion:
    """Cancel a deletion that is waiting."""
    request = pb.CancelDeletionRequest(account_id=call.account_id)
    return (await call.backend.client(PrivacyService).cancel_deletion(request)).deletion


def subscribe(bus: Bus, backend: Backend) -> None:
    bus.observe(AccountDeleted, lambda event: backend.names.forget(event.account_id))
