import pytest

from pisti_matchmaking.schema import members
from pisti_platform.admission_settings import AdmissionSettings
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart, load
from tests.services.integrity.office import first_admin
from tests.support.players import PASSWORD, play_out, registration

CONSENT = {"adult": True, "accept_terms": True}
MEMBERS_ONLY = (403, "guest_account")


@pytest.mark.parametrize(
    ("chosen", "kept_apart"),
    [
        ({}, False),
        ({"sign_up": " Invite "}, True),
        ({"sign_up": "closed"}, True),
        ({"guests": "off"}, True),
        ({"full_account_needed": "ON"}, True),
        ({"sign_up": "invite", "full_account_needed": "off"}, False),
    ],
)
def test_guests_play_with_others_only_on_an_open_site_unless_the_operator_says(chosen, kept_apart):
    assert load(AdmissionSettings, chosen).keeps_guests_apart is kept_apart


def test_an_unknown_way_to_sign_up_stops_the_start():
    with pytest.raises(CannotStart, match=r"PISTI_SIGN_UP: .*'open', 'invite' or 'closed'"):
        load(AdmissionSettings, {"sign_up": "private"})


async def test_a_closed_site_keeps_those_who_are_in_and_takes_nobody_new(system):
    await system.sign_up(username="Ali")
    guest = await system.guest()
    code = (await (await first_admin(system)).post("/v1/staff/invites"))["code"]
    await system.restart(sign_up="closed", guests=False)
    visitor, form = system.visitor(), registration(invite_code=code)

    ways = await visitor.get("/v1/ways-in")
    assert (ways["sign_up"], ways["guests"], ways["full_account_needed"]) == ("closed", False, True)
    assert await visitor.refused("/v1/accounts", **form) == (403, "sign_up_closed")
    assert await guest.refused("/v1/me/upgrade", **form) == (403, "sign_up_closed")
    assert await visitor.refused("/v1/guests", **CONSENT) == (403, "guests_off")
    assert await visitor.post("/v1/sessions", username="Ali", password=PASSWORD)
    assert (await guest.get("/v1/me"))["guest"]


async def test_a_guest_who_is_kept_apart_can_only_practise(start_system):
    system = await start_system(full_account_needed=True)
    member, guest = await system.sign_up(username="Ali"), await system.guest()
    code = (await member.post("/v1/rooms", players=2))["code"]
    terms = {"key": "cup", "format": "knockout", "starts_at_ms": system.clock.now_ms() + 60_000}
    cup = (await (await first_admin(system)).post("/v1/staff/tournaments", **terms))[
        "tournament_id"
    ]

    assert await guest.refused("/v1/queue", players=2, rules="classic") == MEMBERS_ONLY
    assert await guest.refused("/v1/rooms", players=2) == MEMBERS_ONLY
    assert await guest.refused(f"/v1/rooms/{code}/join") == MEMBERS_ONLY
    assert await guest.refused(f"/v1/tournaments/{cup}/entry") == MEMBERS_ONLY
    assert await guest.refused("/v1/friends/requests", username="Ali") == MEMBERS_ONLY
    await (await guest.practice()).play_on()
    assert (await guest.post("rematch"))["table_id"]


async def test_a_guest_plays_the_moment_that_they_have_a_full_account(start_system):
    guest = await (await start_system(full_account_needed=True)).guest()
    assert await guest.refused("/v1/rooms", players=2) == MEMBERS_ONLY

    await guest.post("/v1/me/upgrade", **registration())

    assert (await guest.post("/v1/rooms", players=2))["code"]


async def test_a_guest_from_before_finishes_the_match_and_gets_no_rematch_or_invitation(system):
    member, guest = await system.table()
    await member.post("/v1/me/upgrade", **registration(username="Ali"))
    asked = await guest.post("/v1/friends/requests", username="Ali")
    friend = await member.post(f"/v1/friends/requests/{asked['request_id']}/accept")
    await system.restart(guests=False)

    await play_out([member, guest])
    assert await guest.refused("rematch") == MEMBERS_ONLY
    code = (await member.post("/v1/rooms", players=2))["code"]
    await member.post(f"/v1/rooms/{code}/invitations", friend_id=friend["friend_id"])
    assert await guest.get("/v1/invitations") == {"invitations": []}


async def test_members_play_on_while_accounts_is_down_and_guests_stay_apart(
    system_on_either, monkeypatch
):
    system = system_on_either
    guest, member, from_before = await system.guest(), await system.sign_up(), await system.guest()
    await from_before.post("/v1/me/upgrade", **registration())
    await system.restart(guests=False)
    # As for an account that was made before this release, and has played since.
    forgotten = members.delete().filter_by(account_id=from_before.account_id)
    await system.databases["matchmaking"].write(lambda transaction: transaction.execute(forgotten))
    await from_before.post("/v1/queue", players=4, rules="classic")
    await from_before.delete("/v1/queue")

    def down(*_):
        raise Unavailable("unavailable", "Accounts is down.")

    await system.restart()
    monkeypatch.setattr("pisti_accounts.protection.store.standing_of", down)

    for player in (member, from_before):
        assert (await player.post("/v1/rooms", players=2))["code"]
    assert (await guest.call("POST", "/v1/rooms", {"players": 2})).status == 503
