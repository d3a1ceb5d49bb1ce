import asyncio
from collections import Counter

import pytest

from pisti_accounts import schema
from tests.services.accounts.staking import DAY, HOUR, accounts_faults
from tests.services.accounts.test_deletion import delete, dump
from tests.services.integrity.office import first_admin, hire
from tests.support.players import registration

INVITES = "/v1/staff/invites"
CREATED = (201, None)


@pytest.fixture
async def club(start_system):
    return await start_system(sign_up="invite", public_url="https://kulup.example")


@pytest.fixture
async def club_on_either(either_url, start_system):
    return await start_system(sign_up="invite", postgres_url=either_url)


async def join(site, code, **changes):
    """Gives the status and the code, or an invite's fault."""
    form = registration(invite_code=code, **changes)
    answer = await site.visitor().call("POST", "/v1/accounts", form)
    return answer.status, answer.body.get("fault") or answer.body.get("code")


async def listed(admin, query=""):
    return (await admin.get(INVITES + query))["invites"]


async def test_an_invite_lets_one_person_in(club):
    admin = await first_admin(club)
    invite = await admin.post(INVITES, note="  Ayşe   için ")
    assert invite["link"] == f"https://kulup.example/join#{invite['code']}"

    assert await join(club, None) == await join(club, " ") == (403, "invite_required")
    assert await join(club, invite["code"], username="Ayşe") == CREATED
    assert await join(club, invite["code"]) == (403, "used_up")
    (shown,) = await listed(admin)
    assert (shown["status"], shown["used"], shown["note"]) == ("used_up", 1, "Ayşe için")
    assert [player["name"] for player in shown["players"]] == ["Ayşe"]
    assert invite["code"].endswith(shown["code_end"])
    assert await accounts_faults(club) == []


async def test_a_code_is_read_however_it_is_typed(club_on_either, monkeypatch):
    club = club_on_either
    monkeypatch.setattr("pisti_accounts.typed_codes.written", lambda _: "10AB-CDEF-GHJK-MN01")
    await (await first_admin(club)).post(INVITES, uses=10)

    for typed in (
        "10abcdefghjkmn01",
        " 10AB CDEF–GHJK_MN01\r\n",
        "lOAB-CDEF-GHJK-MNoİ",
        "https://kulup.example/join#10AB-CDEF-GHJK-MN01",
    ):
        assert await join(club, typed) == CREATED, typed
    for typed in ("10AB-CDEF-GHJK-MN02", "\x00", "%", "ş" * 5000):
        assert await join(club, typed) == (403, "unknown")


async def test_a_refused_sign_up_spends_nothing(club):
    admin = await first_admin(club)
    await join(club, (await admin.post(INVITES))["code"], username="Ali")
    code = (await admin.post(INVITES))["code"]

    assert await join(club, code, username="Ali") == (409, "username_taken")
    assert await join(club, code, birth_date="2020-01-01") == (422, "underage")
    assert await club.visitor().post("/v1/invite-checks", invite_code=code) == {}
    assert await join(club, code) == CREATED
    checked = await club.visitor().refused("/v1/invite-checks", invite_code=code)
    assert checked == (403, "invalid_invite")


async def test_a_stranger_learns_of_no_name(club):
    await join(club, (await (await first_admin(club)).post(INVITES))["code"], username="Ali")

    assert await join(club, "wrong", username="Ali") == (403, "unknown")


async def test_a_crowd_gets_no_more_places_than_there_are(club_on_either):
    club = club_on_either
    admin = await first_admin(club)
    code = (await admin.post(INVITES, uses=3))["code"]

    outcomes = await asyncio.gather(*(join(club, code) for _ in range(12)))

    assert Counter(outcomes) == {CREATED: 3, (403, "used_up"): 9}
    (shown,) = await listed(admin)
    assert (shown["used"], len(shown["players"])) == (3, 3)


async def test_an_invite_expires_and_is_forgotten_a_year_later(club):
    code = (await (await first_admin(club)).post(INVITES, uses=2, days=7))["code"]

    await club.jump(7 * DAY - 1)
    assert await join(club, code) == CREATED
    await club.jump(1)
    assert await join(club, code) == (403, "expired")
    await club.jump(365 * DAY + HOUR)
    assert await dump(club, [schema.invites, schema.invited]) == "[[], []]"


async def test_revoking_stops_an_invite_and_keeps_those_who_came(club_on_either):
    club = club_on_either
    admin = await first_admin(club)
    invite, spare = await admin.post(INVITES, uses=5), await admin.post(INVITES)
    member = await club.sign_up(invite_code=invite["code"])

    for _ in range(2):
        revoked = await admin.delete(f"{INVITES}/{invite['invite_id'].upper()}")
        assert (revoked["status"], revoked["used"]) == ("revoked", 1)
    assert await join(club, invite["code"]) == (403, "revoked")
    assert not (await member.get("/v1/me"))["guest"]
    assert [one["invite_id"] for one in await listed(admin, "?show=open")] == [spare["invite_id"]]
    assert (await admin.call("DELETE", f"{INVITES}/%00")).refusal == (404, "invite_not_found")


async def test_thirty_people_sign_up_on_one_wi_fi_with_a_slip_each(club):
    made = await (await first_admin(club)).post(f"{INVITES}/batches", count=40)
    await club.restart(rate_limits=True)

    for invite in made["invites"]:
        assert await join(club, invite["code"], password="kısa") == (422, "weak_password")
        assert await join(club, invite["code"]) == CREATED
    guesses = [await join(club, "wrong") for _ in range(31)]
    assert guesses[-1] == (429, "rate_limited")


async def test_a_made_up_code_lifts_no_limit_on_an_open_site(start_accounts):
    site = await start_accounts(rate_limits=True, entries_per_minute=2)

    assert [(await join(site, "made up"))[0] for _ in range(3)] == [201, 201, 429]


async def test_a_batch_is_listed_in_the_order_given_out(club):
    admin = await first_admin(club)
    made = (await admin.post(f"{INVITES}/batches", count=5))["invites"]

    first = await admin.get(f"{INVITES}?limit=3")
    rest = await listed(admin, f"?cursor={first['next']}")
    assert [one["code_end"] for one in first["invites"] + rest] == [m["code"][-4:] for m in made]


async def test_only_an_admin_invites_and_no_code_or_note_is_kept_in_the_trail(club):
    admin = await first_admin(club)
    moderator = await hire(admin, "moderator")
    assert await moderator.refused(INVITES) == (403, "role_needed")
    code = (await admin.post(INVITES, uses=3, note="Ayşe"))["code"]

    trail = await admin.get("/v1/staff/trail?action=create_invites")
    assert '"uses":3' in trail["lines"][0]["detail"]
    assert "Ayşe" not in str(trail)
    kept = str(trail) + await dump(club, schema.metadata.sorted_tables)
    assert code not in kept
    assert code.replace("-", "") not in kept


async def test_an_order_out_of_range_names_its_field(club):
    admin = await first_admin(club)

    for field, value in (
        ("uses", 0),
        ("uses", 2**62),
        ("days", 3651),
        ("count", 501),
        ("note", "a\x00"),
        ("note", "a" * 201),
    ):
        answer = await admin.call("POST", f"{INVITES}/batches", {"count": 1, field: value})
        assert (answer.status, answer.body["field"]) == (422, field)


async def test_the_export_names_the_invite_and_deletion_erases_its_note(club):
    admin = await first_admin(club)
    invite = await admin.post(INVITES, note="Ayşe")
    member = await club.sign_up(invite_code=invite["code"])
    assert invite["invite_id"] in str(await member.get("/v1/me/export"))

    await delete(member)

    (shown,) = await listed(admin)
    assert (shown["note"], shown["players"], shown["status"]) == ("", [], "used_up")


async def test_a_guest_needs_an_invite_to_become_a_member(club):
    code = (await (await first_admin(club)).post(INVITES))["code"]
    guest, form = await club.guest(), registration()

    assert await guest.refused("/v1/me/upgrade", **form) == (403, "invite_required")
    for _ in range(2):
        assert not (await guest.post("/v1/me/upgrade", **form, invite_code=code))["guest"]
    assert await join(club, code) == (403, "used_up")
