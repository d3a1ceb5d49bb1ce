"""Staff: signing in, the members and the audit trail."""

from http import HTTPStatus

from aiohttp import web
from pydantic import Field

from pisti_contracts import staff_pb2 as pb
from pisti_gateway.http.bodies import Body, Query
from pisti_gateway.http.choices import Role
from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.routes.staff.base import (
    Paged,
    StaffRoutes,
    count_password_guess,
    download,
    identify,
    staff_service,
    token_of,
)
from pisti_platform.paging import every_page
from pisti_rules.fields import plain_name


class StaffCredentials(Body):
    username: str
    password: str


class StaffSignIn(StaffCredentials):
    code: str = Field(
        "", max_length=64, description="From the app, if the member has a second factor."
    )


class StaffPasswords(Body):
    current_password: str
    new_password: str


class NewMember(StaffCredentials):
    role: Role


class MemberChange(Body):
    role: Role | None = None
    disabled: bool | None = None
    password: str | None = None
    second_factor_required: bool | None = None
    clear_second_factor: bool = Field(False, description="For a lost phone. Their sessions end.")


class TrailSearch(Query):
    staff: str = ""
    action: str = ""
    subject: str = Field(
        "",
        description="The id of a table, an account or the like. An account's also finds its "
        "refunds, the answers to its disputes, and the decisions on its chat reviews.",
    )
    player: str = Field(
        "",
        max_length=200,
        description="A name or an id. It finds the lines on the account, and on its matches, "
        "disputes, flags and chat reviews.",
    )

    def filter(self) -> pb.TrailFilter:
        return pb.TrailFilter(
            staff=self.staff, action=self.action, subject=self.subject, player=self.player
        )


class TrailPage(TrailSearch, Paged):
    pass


routes = StaffRoutes("members")
_entrance = Routes("Staff: members")


@_entrance.add("POST /v1/staff/sessions", access=Access.ENTRY, status=HTTPStatus.CREATED)
async def staff_sign_in(call: Call, body: StaffSignIn) -> pb.SignInResponse:
    """Sign in as a member of staff.

    Refusals: 401 `wrong_credentials`, `second_factor_needed`, `wrong_second_factor`.
    """
    guesses, address = call.backend.limits.guesses, call.backend.addresses.of(call.request)
    guesser = f"staff {address} {plain_name(body.username.strip()[:64])}"
    guesses.take(guesser)
    session = await staff_service(call).sign_in(pb.SignInRequest(**dict(body)))
    guesses.refill(guesser)
    return session


routes.extend(_entrance)


@routes.add("DELETE /v1/staff/sessions/current")
async def staff_sign_out(call: Call) -> None:
    """Sign out."""
    await staff_service(call).sign_out(pb.SignOutRequest(token=token_of(call)))


@routes.add("GET /v1/staff/me")
async def get_own_membership(call: Call) -> pb.StaffMember:
    """The caller's name and role, and the actions that it allows."""
    return await identify(call)


@routes.add("PUT /v1/staff/me/password")
async def change_staff_password(call: Call, body: StaffPasswords) -> None:
    """Change the caller's password. Their other sessions end.

    Refusals: 403 `wrong_password`; 422 `weak_password`.
    """
    await count_password_guess(call)
    await staff_service(call).change_password(
        pb.ChangePasswordRequest(token=token_of(call), **dict(body))
    )


@routes.add("GET /v1/staff/members")
async def list_members(call: Call) -> pb.ListMembersResponse:
    """All of the staff, each with the id that stands for them in the feed."""
    return await staff_service(call).list_members(pb.ListMembersRequest(token=token_of(call)))


@routes.add("POST /v1/staff/members", status=HTTPStatus.CREATED)
async def add_member(call: Call, body: NewMember) -> pb.StaffMember:
    """Add a member.

    Refusals: 409 `username_taken`; 422 `weak_password`.
    """
    request = pb.AddMemberRequest(token=token_of(call), **dict(body))
    return (await staff_service(call).add_member(request)).member


@routes.add("PUT /v1/staff/members/{name}")
async def update_member(call: Call, body: MemberChange) -> pb.StaffMember:
    """Change a member's role, password or second factor, or disable them. What is not given stays.

    Refusals: 403 `own_second_factor`; 404 `member_not_found`; 409 `last_admin`.
    """
    request = pb.UpdateMemberRequest(token=token_of(call), username=call.path("name"), **dict(body))
    return (await staff_service(call).update_member(request)).member


@routes.add("GET /v1/staff/trail")
async def list_trail(call: Call, query: TrailPage) -> pb.ListTrailResponse:
    """What the staff have done, newest first.

    Refusals: 404 `account_not_found`.
    """
    request = pb.ListTrailRequest(token=token_of(call), filter=query.filter(), page=query.page())
    return await staff_service(call).list_trail(request)


@routes.add("GET /v1/staff/trail.csv")
async def export_trail(call: Call, query: TrailSearch) -> web.Response:
    """The same, whole, as a CSV file that is safe to open in a spreadsheet."""
    pages = every_page(
        "",
        lambda cursor: staff_service(call).export_trail(
            pb.ExportTrailRequest(token=token_of(call), filter=query.filter(), cursor=cursor)
        ),
        lambda page: page.next,
    )
    return download(b"".join([page.csv async for page in pages]), "text/csv", "pisti-trail.csv")
