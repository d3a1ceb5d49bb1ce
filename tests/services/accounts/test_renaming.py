import asyncio

from pisti_accounts import schema
from pisti_accounts.identity.rules.usernames import as_nickname
from pisti_contracts.accounts_pb2 import ListProfilesResponse, Profile
from pisti_gateway.player_names import Names
from tests.services.accounts.staking import DAY, accounts_faults
from tests.services.accounts.test_deletion import delete, dump
from tests.services.accounts.test_held_names import TAKEN, take
from tests.services.integrity.office import first_admin, hire
from tests.support.players import PASSWORD, registration

DONE = (200, None)


async def rename(player, username, password=PASSWORD):
    body = {"username": username, "password": password}
    return (await player.call("PUT", "/v1/me/name", body)).refusal


async def impose(staff, player, username=None):
    path = f"/v1/staff/players/{player.account_id}/name"
    return await staff.call("PUT", path, {"username": username})


async def signs_in(site, username):
    status, _ = await site.visitor().refused("/v1/sessions", username=username, password=PASSWORD)
    return status == 201


async def kinds_of_notices(player):
    await player.site.settle()
    return [one["kind"] for one in (await player.get("/v1/me/notices"))["notices"]]


async def test_a_player_signs_in_with_the_new_name_only(system_on_either):
    system = system_on_either
    player = await system.sign_up(username="Ali")

    assert await rename(player, " Çınar ") == DONE

    assert (await player.get("/v1/me"))["username"] == "Çınar"
    assert (await signs_in(system, "çinar"), await signs_in(system, "Ali")) == (True, False)
    assert await kinds_of_notices(player) == []
    assert await accounts_faults(system) == []


async def test_a_new_name_is_judged_as_at_sign_up_and_a_refusal_costs_no_change(site):
    player, guest = await site.sign_up(password="Kestane_Sekeri"), await site.guest()
    await site.sign_up(username="Ali")

    for name, refusal in {
        "A1i": TAKEN,
        "admin": TAKEN,
        "DemliÇay42": TAKEN,
        "a b": (422, "invalid_username"),
        "a\x00": (422, "invalid_username"),
        "Pisti_Destek": (422, "username_not_allowed"),
        "kestane_sekeri": (422, "name_is_password"),
    }.items():
        assert await rename(player, name, "Kestane_Sekeri") == refusal, name
    assert await rename(player, "Ece", "wrong") == (403, "wrong_password")
    assert await rename(guest, "Ece") == (403, "guest_account")
    assert (await player.get("/v1/me/name"))["left"] == 2


async def test_a_name_changes_twice_in_30_days_and_a_repeat_is_no_change(site):
    player, began_ms = await site.sign_up(), site.clock.now_ms()
    assert await rename(player, "Ece") == await rename(player, "Ece") == DONE
    await site.jump(10 * DAY)
    assert await rename(player, "ECE") == await rename(player, "ECE") == DONE

    assert await rename(player, "Eda") == (409, "renamed_too_often")
    allowance = await player.get("/v1/me/name")
    assert (allowance["left"], allowance["next_at_ms"]) == (0, began_ms + 30 * DAY * 1000)
    await site.jump(20 * DAY)
    assert await rename(player, "Eda") == DONE
    assert await rename(player, "Ela") == (409, "renamed_too_often")


async def test_an_operator_can_leave_renaming_to_staff(start_accounts):
    player = await (await start_accounts(renames_per_month=0)).sign_up()

    assert await rename(player, "Ece") == (403, "renaming_off")


async def test_an_old_name_is_held_for_its_owner_for_90_days(site_on_either):
    site = site_on_either
    player, other = await site.sign_up(username="Ali"), await site.sign_up()
    await rename(player, "Veli")

    assert await take(site, "A1i") == await rename(other, "Ali") == TAKEN
    assert await rename(player, "Ali") == DONE
    await site.jump(90 * DAY - 1)
    assert await take(site, "Veli") == TAKEN
    await site.jump(1)
    assert await take(site, "Veli") == (201, None)


async def test_the_export_has_former_names_and_deletion_leaves_only_their_hold(system):
    player = await system.sign_up(username="Zeynep")
    await rename(player, "Veli")
    assert "Zeynep" in str(await player.get("/v1/me/export"))

    await delete(player)

    kept = await dump(system, schema.metadata.sorted_tables)
    assert not any(word in kept for word in ("Zeynep", "zeynep", player.account_id))
    assert (await take(system, "Zeynep"), await take(system, "Veli")) == (TAKEN, (201, None))


async def test_of_those_who_race_for_a_name_one_gets_it(site_on_either):
    players = [await site_on_either.sign_up() for _ in range(4)]

    outcomes = await asyncio.gather(*(rename(player, "Ece") for player in players))

    assert sorted(outcomes) == [DONE, TAKEN, TAKEN, TAKEN]


async def test_a_player_whom_staff_rename_is_told_and_is_not_locked_out(system_on_either):
    system = system_on_either
    player, admin = await system.sign_up(username="Kabadayı"), await first_admin(system)
    moderator = await hire(admin, "moderator")

    name = (await impose(moderator, player)).body["username"]

    assert as_nickname(name)
    assert (await impose(moderator, player)).body["username"] == name
    assert await kinds_of_notices(player) == ["renamed"]
    assert (await signs_in(system, name), await signs_in(system, "kabadayi")) == (True, True)
    assert await rename(player, "Kabadayı") == await take(system, "Kabadayı") == TAKEN
    assert (await player.get("/v1/me/name"))["left"] == 2
    assert await rename(player, "Efendi") == DONE
    assert not await signs_in(system, "Kabadayı")
    standing = await moderator.get("/v1/staff/players?query=Efendi")
    formerly = [(one["name"], one["by_staff"]) for one in standing["former_names"]]
    assert formerly == [(name, False), ("Kabadayı", True)]


async def test_a_name_that_still_signs_in_finds_the_player_and_may_not_be_the_password(system):
    player, admin = await system.sign_up(username="Kabadayı_77"), await first_admin(system)
    await impose(admin, player)

    found = await admin.get("/v1/staff/players?query=Kabadayı_77")
    assert found["account"]["account_id"] == player.account_id

    link = await admin.post(f"/v1/staff/players/{player.account_id}/password-reset")
    for path, proof in (
        ("/v1/me/password", {"current_password": PASSWORD}),
        ("/v1/password-resets", {"code": link["code"]}),
    ):
        answer = await player.call("POST", path, {**proof, "new_password": "kabadayi_77"})
        assert (answer.refusal, answer.body["fault"]) == ((422, "weak_password"), "same_as_name")


async def test_staff_give_an_impostors_name_to_its_owner_and_the_trail_has_no_name(system):
    impostor, owner = await system.sign_up(username="Zeynep"), await system.sign_up()
    admin = await first_admin(system)
    assert (await impose(await hire(admin, "support"), impostor)).refusal == (403, "role_needed")
    assert (await impose(admin, owner, "Zeynep")).refusal == TAKEN
    assert (await impose(admin, owner, "Pisti_Destek")).refusal == (422, "username_not_allowed")

    await impose(admin, impostor, "Veli")
    assert (await impose(admin, owner, "Zeynep")).refusal == DONE

    entry = await system.visitor().post("/v1/sessions", username="Zeynep", password=PASSWORD)
    assert entry["account_id"] == owner.account_id
    lines = (await admin.get("/v1/staff/trail?action=rename_player"))["lines"]
    assert {line["subject"] for line in lines} == {impostor.account_id, owner.account_id}
    assert {line["detail"] for line in lines} == {"{}"}


async def test_a_running_table_and_the_players_own_line_hear_of_it(system):
    player, other = await system.table()
    await player.post("/v1/me/upgrade", **registration())
    stream, line = await other.connect(), await player.open_line()
    seat = (await player.state())["seat"]

    assert await rename(player, "Ece") == DONE

    assert await stream.next("renamed") == {"type": "renamed", "seat": seat, "name": "Ece"}
    assert (await other.state())["seats"][seat]["name"] == "Ece"
    await line.shows("account", lambda account: account["username"] == "Ece")


async def test_a_friend_a_room_and_an_invitation_hear_of_it(system):
    host, friend = await system.sign_up(username="Ali"), await system.sign_up()
    asked = await friend.post("/v1/friends/requests", username="Ali")
    made = await host.post(f"/v1/friends/requests/{asked['request_id']}/accept")
    code = (await host.post("/v1/rooms", players=2))["code"]
    await host.post(f"/v1/rooms/{code}/invitations", friend_id=made["friend_id"])
    await system.settle()
    line = await friend.open_line()
    await line.watch("room", code)

    await rename(host, "Ece")

    await system.advance(1)
    await line.drain()
    assert line.latest("friends")["friends"][0]["name"] == "Ece"
    assert line.latest("invitations")["invitations"][0]["name"] == "Ece"
    assert line.latest("inbox")["notices"][0]["name"] == "Ece"
    assert line.latest("room", code)["seats"][0]["name"] == "Ece"


async def test_a_tournaments_places_and_bracket_hear_of_it(system):
    player, rival = await system.sign_up(username="Ali"), await system.sign_up()
    terms = {"key": "cup", "format": "knockout", "starts_at_ms": system.clock.now_ms() + 60_000}
    cup = (await (await first_admin(system)).post("/v1/staff/tournaments", **terms))[
        "tournament_id"
    ]
    for person in (player, rival):
        await person.post(f"/v1/tournaments/{cup}/entry")
        await person.post(f"/v1/tournaments/{cup}/check-in")
    await system.jump(60)
    await system.advance(3)
    line = await rival.open_line()
    for view in ("places", "bracket"):
        assert "Ali" in str(await line.watch(view, cup))

    await rename(player, "Ece")

    await system.advance(2)
    await line.drain()
    for view in ("places", "bracket"):
        assert "Ece" in str(line.latest(view, cup))


async def test_a_name_that_changes_while_it_is_being_read_is_not_remembered(site):
    class Accounts:
        name = "Ali"

        async def list_profiles(self, _):
            found = Profile(account_id="a", username=self.name)
            if self.name == "Ali":
                self.name = "Ece"
                names.forget("a")
            return ListProfilesResponse(profiles=[found])

    names = Names(Accounts(), site.clock)

    assert [await names.of(["a"]), await names.of(["a"])] == [["Ali"], ["Ece"]]
