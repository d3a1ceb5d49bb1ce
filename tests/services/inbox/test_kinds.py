"""Which event makes which notice."""

import pytest

from pisti_contracts import table_pb2 as tb
from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.chat_pb2 import PlayerSanctioned, ReportUpheld
from pisti_contracts.league_pb2 import PrizeAwarded, WeekPlaced
from pisti_contracts.matchmaking_pb2 import WhereaboutsChanged
from pisti_contracts.membership_pb2 import VipChanged
from pisti_contracts.tournaments_pb2 import TournamentEntryChanged
from pisti_contracts.voids_pb2 import RefundOrdered
from pisti_inbox.notices.rules.changes import Tell
from pisti_inbox.notices.rules.from_events import changes_of
from tests.services.accounts.staking import set_vip
from tests.services.inbox import post
from tests.services.inbox.post import CUP, about, kinds, notices, publish, told
from tests.services.integrity import office
from tests.services.wallet import lounge

ADA, CAN, TABLE = "a" * 26, "c" * 26, "t" * 26
NOW = {"account_id": ADA, "at_ms": 5}
STAKED = {"table_id": TABLE, "mode": "lounge", "amount": 500}


def facts(event):
    """By account, the notice that the event makes."""
    return {
        tell.account_id: {
            name: value
            for name, value in tell.notice._asdict().items()
            if name != "at_ms" and value
        }
        for tell in changes_of(event, history_before_ms=1)
        if isinstance(tell, Tell)
    }


def void_table(why, **outcome):
    return lounge.closed(lounge.spec_for([ADA, "", CAN, ""], TABLE, 5), void=why, **outcome)


@pytest.mark.parametrize(
    ("event", "kind", "more"),
    [
        (WhereaboutsChanged(lost="queue", reason="on_break"), "ticket_dropped", "on_break"),
        (WhereaboutsChanged(lost="room", reason="removed"), "room_lost", "removed"),
        (VipChanged(until_ms=9), "vip", {"reason": "given", "until_ms": 9}),
        (VipChanged(until_ms=0), "vip", "ended"),
        (PlayerSanctioned(), "sanction", "warning"),
        (PlayerSanctioned(until_ms=9), "sanction", {"reason": "mute", "until_ms": 9}),
        (PlayerSanctioned(reason="spam"), "sanction", {"reason": "warning", "offence": "spam"}),
        (BanBegan(), "sanction", "ban"),
        (BanBegan(until_ms=9), "sanction", {"reason": "ban", "until_ms": 9}),
        (BanEnded(), "ban_ended", {}),
        (ReportUpheld(), "report_upheld", {}),
        (
            WeekPlaced(place=2, tier="silver", movement="promoted"),
            "week_closed",
            {"reason": "promoted", "place": 2, "tier": "silver"},
        ),
        (
            TournamentEntryChanged(tournament_id=CUP, news="finished", place=3, starts_at_ms=2),
            "tournament_news",
            {"reason": "finished", "tournament_id": CUP, "place": 3, "starts_at_ms": 2},
        ),
    ],
)
def test_an_event_about_a_player_gives_them_its_facts(event, kind, more):
    event.MergeFrom(type(event)(**NOW))
    more = {"reason": more} if isinstance(more, str) else more

    assert facts(event) == {ADA: {"kind": kind, **more}}


@pytest.mark.parametrize(
    "event", [WhereaboutsChanged(place="nowhere", **NOW), TournamentEntryChanged(**NOW)]
)
def test_what_a_player_did_themselves_is_not_told(event):
    assert facts(event) == {}


def test_a_void_table_tells_the_one_who_did_not_come_apart_from_the_one_who_did():
    closed = void_table(tb.VOID_REASON_NO_SHOW)
    closed.outcome.seats[2].no_show = True

    assert facts(closed) == {
        ADA: {"kind": "table_void", "reason": "no_show", **STAKED},
        CAN: {"kind": "table_void", "reason": "missed", **STAKED},
    }


def test_whoever_made_a_table_void_by_leaving_is_not_told():
    assert facts(void_table(tb.VOID_REASON_LEFT_EARLY, left=[2])) == {
        ADA: {"kind": "table_void", "reason": "left_early", **STAKED}
    }


async def test_a_player_who_stays_away_is_told_once_that_a_bot_took_the_seat_and_the_stake(system):
    away, stays = await office.sit_in_kahvehane(system)
    socket = await stays.connect()
    await system.advance(60)
    lost = {"kind": "seat_lost", "reason": "absent", **STAKED, "table_id": away.table_id}
    assert await told(away) == [lost]

    await socket.close()
    await stays.post("leave")

    assert await told(away) == [lost]
    assert await told(stays) == [lost | {"reason": "left", "read": True}]
    assert await system.faults() == []


async def test_a_seat_that_an_older_table_service_took_is_told_when_the_table_closes(system):
    ada, can = await system.sign_up(), await system.sign_up()
    spec = post.table(system, ada, can, stake=0, mode=tb.MODE_QUICK)
    await publish(system, tb.SeatVacated(table_id=spec.table_id, account_id=ada.account_id))
    assert await told(ada) == []

    for _ in range(2):
        await publish(system, lounge.closed(spec, winner=1, left=[0]))

    assert await told(ada) == [{"kind": "seat_lost", "table_id": spec.table_id, "mode": "quick"}]
    assert await told(can) == []


async def test_a_void_that_is_heard_before_its_table_closes_is_told_once(system):
    ada, can = await system.sign_up(), await system.sign_up()
    spec = await lounge.sit(system, ada, can)
    voided = lounge.voided(spec, winner=0)
    voided.at_ms = system.clock.now_ms()

    for event in (voided, lounge.closed(spec, winner=0), voided):
        await lounge.publish(system, event)

    notice = {"kind": "match_voided", **STAKED, "table_id": spec.table_id}
    assert await told(ada) == await told(can) == [notice]


async def test_a_refund_is_told_when_it_is_booked_and_never_as_a_grant(system):
    ada, table_id = await system.sign_up(), post.an_id(system)
    order = RefundOrdered(table_id=table_id, account_id=ada.account_id, amount=500)
    system.databases["wallet"].writes_may_pass.clear()
    await publish(system, order, order)
    assert await told(ada) == []

    system.databases["wallet"].writes_may_pass.set()

    assert await told(ada) == [{"kind": "refund", "table_id": table_id, "amount": 500}]


async def test_grants_and_prizes_are_told_but_not_the_chips_that_a_player_expects(system):
    ada = await system.sign_up()
    await ada.post("/v1/wallet/daily-bonus")
    await lounge.grant(system, ada, 7)
    for reason, reference in (("league", "2026-03-02"), ("tournament", CUP)):
        prize = {"key": reason, "amount": 9, "reason": reason, "reference": reference}
        await publish(system, PrizeAwarded(account_id=ada.account_id, **prize))

    assert await told(ada) == [
        {"kind": "prize", "reason": "tournament", "tournament_id": CUP, "amount": 9},
        {"kind": "prize", "reason": "league", "amount": 9},
        {"kind": "grant", "amount": 7},
    ]


async def test_two_warnings_in_one_millisecond_are_both_told(system):
    ada = await system.sign_up()

    await publish(system, *[PlayerSanctioned(**about(ada))] * 2)

    assert await kinds(ada) == ["sanction", "sanction"]


async def test_a_dispute_s_answer_is_told_and_told_again_only_if_it_is_replaced(system):
    admin, ada = await office.first_admin(system), await office.abandoned_practice(system)
    dispute = await ada.post("/v1/disputes", table_id=ada.table_id, text="Kartlar hileli")
    path = f"/v1/staff/disputes/{dispute['dispute_id']}/answer"
    answered = {"kind": "dispute_answered", "table_id": ada.table_id}
    await admin.post(path, answer="Hayır")
    assert (await told(ada))[0] == answered
    await ada.post("/v1/me/notices/read", up_to_seq=99)

    await admin.post(path, answer="Hayır")
    assert await notices(ada, "&unread=true") == []
    await admin.post(path, answer="Evet", replace=True)

    assert [one for one in await told(ada) if one["kind"] != "seat_lost"] == [answered]


async def test_a_friend_request_waits_unread_until_it_is_answered(system):
    ada, can = await system.sign_up(username="ada"), await system.sign_up(username="can")
    await ada.post("/v1/friends/requests", username="can")
    assert await told(can) == [{"kind": "friend_request", "name": "ada"}]

    await can.post("/v1/friends/requests", username="ada")

    assert await told(can) == [{"kind": "friend_request", "name": "ada", "read": True}]
    assert await told(ada) == [{"kind": "friend_accepted", "name": "can"}]


async def test_an_invitation_that_is_dismissed_and_sent_again_stays_one_notice(system):
    ada, can = await system.sign_up(username="ada"), await system.sign_up(username="can")
    invitation = {"kind": "invitation", "room_code": "ABC123", "name": "ada"}
    await publish(system, post.invited(ada, can), post.uninvited(ada, can, "dismissed"))
    assert await told(can) == [invitation | {"read": True}]
    assert await told(ada) == [
        {"kind": "invitation_declined", "room_code": "ABC123", "name": "can"}
    ]

    await publish(system, post.invited(ada, can))

    assert await told(can) == [invitation]


async def test_a_call_is_unread_again_when_its_table_exists_and_read_when_that_closes(system):
    ada, can = await system.sign_up(), await system.sign_up()
    spec = post.table(system, ada, can, stake=0, mode=tb.MODE_TOURNAMENT)
    await publish(system, post.called(ada))
    (first,) = await notices(ada)
    assert (first["kind"], first["table_id"], first["read"]) == ("tournament_call", None, False)
    await ada.post("/v1/me/notices/read", notice_ids=[first["notice_id"]])
    await system.advance(1)
    await publish(system, post.called(ada))
    assert await notices(ada) == [first | {"read": True}]

    await publish(system, post.called(ada, table_id=spec.table_id))
    seated = first | {"table_id": spec.table_id, "seq": 2, "at_ms": system.clock.now_ms()}
    assert await notices(ada) == [seated]

    await publish(system, lounge.closed(spec, winner=0))
    assert await notices(ada) == [seated | {"read": True}]
    assert await post.announced(system, ada) == [1, 1, 2, 2]


async def test_a_call_to_a_table_that_has_closed_calls_nobody(system_on_either):
    system, ada = system_on_either, await system_on_either.sign_up()
    spec = post.table(system, ada, None, stake=0, mode=tb.MODE_TOURNAMENT)

    await publish(system, lounge.closed(spec, winner=0))
    await publish(system, post.called(ada), post.called(ada, table_id=spec.table_id))

    assert [(one["table_id"], one["read"]) for one in await notices(ada)] == [(spec.table_id, True)]


async def test_a_call_that_is_over_is_read_and_the_next_round_s_is_not(system):
    ada = await system.sign_up()

    await publish(system, post.called(ada), post.called(ada, "final"), post.called(ada, over=True))

    assert [notice["read"] for notice in await notices(ada)] == [False, True]


async def test_news_of_a_coming_round_is_read_once_it_is_no_longer_true(system):
    ada = await system.sign_up()

    def news(word):
        return TournamentEntryChanged(tournament_id=CUP, news=word, **about(ada))

    async def unread():
        return {one["reason"] or one["kind"] for one in await notices(ada) if not one["read"]}

    await publish(system, news("bye"), news("round_postponed"), post.called(ada, over=True))
    assert await unread() == {"bye", "round_postponed"}

    await publish(system, post.called(ada, "round 2"))
    assert await unread() == {"tournament_call", "round_postponed"}

    await publish(system, post.called(ada, "round 2", over=True), news("match_void"), news("bye"))
    assert await unread() == {"bye", "match_void", "round_postponed"}

    await publish(system, news("finished"))
    assert await unread() == {"match_void", "finished"}


async def test_vip_that_runs_out_is_told_once_and_vip_that_is_renewed_or_cut_short_is_not(
    system_on_either,
):
    system = system_on_either
    ada, can, ece = [await system.sign_up() for _ in range(3)]
    ends_ms = system.clock.now_ms() + 5000
    for player in (ada, can, ece):
        await set_vip(player, ends_ms, key=player.account_id)
    await set_vip(can, ends_ms + 10**9, key="renewed")
    await set_vip(ece, system.clock.now_ms(), key="cut short")

    await system.advance(6)
    await system.restart()
    await system.advance(2)

    reasons = [[one["reason"] for one in await notices(player)] for player in (ada, can, ece)]
    assert reasons == [["ended", "given"], ["given", "given"], ["ended", "given"]]
    assert (await notices(ada))[0]["at_ms"] == ends_ms
