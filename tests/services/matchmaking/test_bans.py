"""Unknown, deleted and banned accounts get no place, and lose the one that they have."""

import pytest

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.accounts_pb2 import GuestCreated
from pisti_contracts.interfaces import MatchmakingService
from pisti_matchmaking import schema
from pisti_matchmaking.rebuild import PROJECTIONS
from pisti_platform.refusals import Refusal
from tests.services.matchmaking.scenes import (
    SELF_PLAYING,
    ban,
    finish,
    guests,
    inspection,
    lift,
    members,
    our_faults,
    publish,
    published,
    queue_all,
    whereabouts,
)

UNKNOWN_ID = "0" * 26
GAME = {"players": 2, "rules": "classic"}
CALLS = [
    ("start_practice", pb.StartPracticeRequest(**GAME, target=101, level="easy")),
    ("join_queue", pb.JoinQueueRequest(**GAME)),
    ("join_queue", pb.JoinQueueRequest(**GAME, lounge="kahvehane")),
    ("create_room", pb.CreateRoomRequest(**GAME, target=101)),
    ("join_room", pb.JoinRoomRequest()),
    ("swap_seats", pb.SwapSeatsRequest()),
    ("start_room", pb.StartRoomRequest()),
    ("invite_friend", pb.InviteFriendRequest()),
    ("answer_rematch", pb.AnswerRematchRequest(accept=True)),
]


async def refusal(system, name, template, account_id, **more):
    """Calls as a studio's own gateway does. Gives the code, or None."""
    request = type(template)(account_id=account_id, **more)
    request.MergeFrom(template)
    try:
        await getattr(system.client(MatchmakingService), name)(request)
    except Refusal as refused:
        return refused.code
    return None


async def test_every_way_to_a_place_refuses_an_unknown_deleted_or_banned_account(system_on_either):
    system = system_on_either
    deleted, banned = await guests(system, 2)
    await deleted.post("/v1/me/deletion")
    await ban(banned)

    codes = dict.fromkeys((UNKNOWN_ID, "", "\0", deleted.account_id), "account_not_found")
    codes[banned.account_id] = "account_banned"
    for account_id, code in codes.items():
        assert [await refusal(system, *call, account_id) for call in CALLS] == [code] * len(CALLS)


async def test_a_malformed_session_is_refused(system):
    ada = await system.guest()
    named = [call for call in CALLS if hasattr(call[1], "session_id")]

    codes = [await refusal(system, *call, ada.account_id, session_id="\0") for call in named]

    assert codes == ["invalid_request"] * 5


async def test_nobody_is_refused_for_a_sign_up_or_a_pardon_that_we_have_not_heard_of(system, lag):
    pardoned = await system.guest()
    await ban(pardoned)
    lag.start("matchmaking", "accounts")
    await lift(pardoned)

    for person in (pardoned, await system.guest()):
        assert await refusal(system, *CALLS[0], person.account_id) is None


async def test_without_the_accounts_service_a_known_player_starts_and_no_other(system):
    (known,) = await members(system, 1)
    system.databases["accounts"].is_down = True

    codes = [await refusal(system, *CALLS[0], one) for one in (known.account_id, UNKNOWN_ID)]

    system.databases["accounts"].is_down = False
    assert codes == [None, "unavailable"]


async def test_a_ban_heard_late_spares_what_was_asked_for_after_its_end(system, lag):
    before, after = people = await guests(system, 2)
    await before.queue(4, "cafe")
    await system.settle()
    lag.start("matchmaking", "accounts")
    for person in people:
        await ban(person)
        await lift(person)
    await system.advance(0.001)
    await after.queue(4, "cafe")

    lag.end("matchmaking", "accounts")
    await system.settle()

    assert (await whereabouts(before))["dropped"]["code"] == "account_banned"
    assert (await whereabouts(after))["ticket"]


async def test_a_ban_heard_late_revokes_the_seat_of_a_rematch_accepted_before(start_system, lag):
    system = await start_system(**SELF_PLAYING)
    ada, can = await finish(system, await system.table(dealt=False))
    await ada.post("rematch")
    lag.start("matchmaking", "accounts")
    await ban(ada)
    await system.advance(1)
    table_id = (await can.post("rematch"))["table_id"]

    lag.end("matchmaking", "accounts")
    await system.settle()

    revoked = pb.SeatRevoked(table_id=table_id, account_id=ada.account_id)
    assert await published(system, pb.SeatRevoked) == [revoked]


async def test_a_seat_that_is_revoked_before_the_deal_earns_no_wait(system):
    ada, can = people = await guests(system, 2)
    for _ in range(3):
        await queue_all(system, people)
        await ban(ada)
        await lift(ada)
        assert (await can.state())["result"]["void_reason"] == "left_early"

    assert (await ada.queue())["ticket"]


async def test_a_room_whose_table_does_not_open_passes_from_its_banned_host(start_system, lag):
    system = await start_system(max_tables=0)
    code, (host, friend) = await system.room()
    lag.start("table", "matchmaking")
    system.databases["table"].is_down = True
    assert await host.refused(f"/v1/rooms/{code}/start") == (503, "unavailable")
    await ban(host)

    system.databases["table"].is_down = False
    lag.end("table", "matchmaking")
    await system.advance(1)

    room = await friend.get(f"/v1/rooms/{code}")
    assert (room["host_seat"], room["seats"][0], room["table_id"]) == (1, None, None)


async def test_a_bracket_seats_no_banned_player_and_no_account_that_never_was(system):
    banned, other = await guests(system, 2)
    await ban(banned)

    def seat(account_id):
        request = pb.SeatTournamentMatchRequest(key="final", tournament_id="cup", rules="classic")
        request.account_ids.extend([account_id, other.account_id])
        return system.client(MatchmakingService).seat_tournament_match(request)

    assert (await seat(banned.account_id)).busy_account_ids == [banned.account_id]
    with pytest.raises(Refusal, match="account_not_found"):
        await seat(UNKNOWN_ID)


async def test_wrong_standings_are_reported_and_a_rebuild_mends_them(system_on_either):
    system = system_on_either
    banned, pardoned, deleted = await guests(system, 3)
    (resting,) = await members(system, 1)
    await ban(banned)
    await ban(pardoned)
    await system.advance(0.001)
    await lift(pardoned)
    await deleted.post("/v1/me/deletion")
    await resting.post("/v1/me/break", days=1)
    # As from history, which is published after the start.
    for account_id in (banned.account_id, deleted.account_id):
        await publish(system, "accounts", account_id, GuestCreated(account_id=account_id))
    assert await our_faults(system) == []

    def damage(transaction):
        accounts = schema.accounts
        transaction.execute(accounts.delete().filter_by(account_id=resting.account_id))
        transaction.execute(accounts.update().values(is_banned=~accounts.c.is_banned))
        transaction.insert_rows(accounts, [(UNKNOWN_ID, False, False, 0, 0, 0)])

    await system.databases["matchmaking"].write(damage)
    assert len(await our_faults(system)) == 5

    await PROJECTIONS["accounts"](inspection(system), lambda done, total: None)
    assert await our_faults(system) == []
