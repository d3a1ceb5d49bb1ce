"""What is pushed, when, and what becomes of it at the push service."""

from email.utils import formatdate

import pytest

from pisti_inbox.push import sender
from tests.services.inbox.push.news import (
    CUP,
    TABLE,
    all_sent,
    called,
    emit,
    entry_changed,
    invited,
    seated,
    tell,
    uninvited,
    unseated,
    wait,
)
from tests.services.inbox.push.stand_in import HANG_UP, PushService
from tests.services.league import cups
from tests.support.players import until


async def test_each_occasion_is_pushed_with_its_page_and_a_fitting_ttl(system_on_either, service):
    system = system_on_either
    phone = await service.subscribe(ada := await system.guest())

    await tell(system, entry_changed(system, ada, "check_in_open"))
    await tell(system, called(system, ada))
    await tell(system, called(system, ada, table_id="k" * 26))
    await tell(system, invited(system, ada))
    await tell(system, seated(system, ada))

    assert [(p.message["kind"], p.message["path"], p.headers["TTL"]) for p in phone.received] == [
        ("check_in", f"/tournaments/{CUP}", "900"),
        ("tournament_call", f"/tournaments/{CUP}", "330"),
        ("tournament_table", f"/t/{'k' * 26}", "60"),
        ("invitation", "/r/KAHVE7", "600"),
        ("table", f"/t/{TABLE}", "60"),
    ]
    topics = [push.headers["Topic"] for push in phone.received]
    assert topics[0] == topics[1] == topics[2] != topics[3] != topics[4]


async def test_a_real_invitation_and_table_are_pushed_and_name_nobody(system, service):
    ada, can = await system.sign_up(username="adalet"), await system.sign_up(username="canberk")
    await ada.post("/v1/friends/requests", username="canberk")
    await can.post("/v1/friends/requests", username="adalet")
    phone = await service.subscribe(ada)
    code = (await can.post("/v1/rooms", players=2))["code"]
    (friend,) = (await can.get("/v1/friends"))["friends"]

    await can.post(f"/v1/rooms/{code}/invitations", friend_id=friend["friend_id"])
    await all_sent(system)
    await ada.post(f"/v1/rooms/{code}/join")
    table_id = (await can.post(f"/v1/rooms/{code}/start"))["table_id"]
    await all_sent(system)

    assert [push.message["path"] for push in phone.received] == [f"/r/{code}", f"/t/{table_id}"]
    for secret in ("canberk", "adalet", can.account_id):
        assert secret not in repr(phone.received)


async def test_a_real_knock_out_pushes_its_check_in_and_then_one_table(system, service):
    cup, (ada, can) = await cups.knockout(system), await cups.members(system, 2)
    phone = await service.subscribe(ada)
    await cup.enter(ada, can)

    await cup.open_check_in()
    await all_sent(system)
    for player in (ada, can):
        await player.post(f"{cup.path}/check-in")
    await cup.start()
    await wait(system, 5)

    paths = [push.message["path"] for push in phone.received]
    assert (phone.kinds[0], paths[0]) == ("check_in", f"/tournaments/{cup.id}")
    assert paths.count(f"/t/{await ada.seated_at()}") == 1


async def test_a_device_gets_only_the_sorts_that_it_chose(system, service):
    ada, can = await system.guest(), await system.guest()
    phone, cans = await service.subscribe(ada, ["invitation"]), await service.subscribe(can)

    await tell(system, called(system, ada))
    await tell(system, seated(system, ada), invited(system, ada))

    assert (phone.kinds, cans.kinds) == (["invitation"], [])


async def test_practice_and_other_news_of_an_entry_are_not_pushed(system, service):
    await service.subscribe(ada := await system.guest())

    await tell(system, seated(system, ada, mode="practice"), unseated(system, ada))
    await tell(system, entry_changed(system, ada, "partner_joined"), called(system, ada, over=True))

    assert service.requests == 0


async def test_a_call_and_its_table_each_buzz_once_however_often_they_are_told(system, service):
    phone = await service.subscribe(ada := await system.guest())

    for _ in range(2):
        await tell(system, called(system, ada))
        await wait(system, 5)
    await tell(system, called(system, ada, table_id=TABLE))
    await tell(system, seated(system, ada, mode="tournament"))
    await system.restart()
    await wait(system, 5)

    assert phone.kinds == ["tournament_call", "tournament_table"]


async def test_what_is_heard_late_has_only_the_time_that_is_left(system, service):
    phone = await service.subscribe(ada := await system.guest())
    old_news = seated(system, ada), invited(system, ada)
    await wait(system, 100)

    await tell(system, *old_news)

    assert [(p.message["kind"], p.headers["TTL"]) for p in phone.received] == [
        ("invitation", "500")
    ]


async def test_what_is_over_before_it_is_sent_is_not_sent(system_on_either, service):
    system = system_on_either
    await service.subscribe(ada := await system.guest())

    await tell(system, invited(system, ada), uninvited(system, ada))
    await tell(system, seated(system, ada), unseated(system, ada))
    await tell(system, called(system, ada), called(system, ada, over=True))
    await tell(system, *(entry_changed(system, ada, news) for news in ("check_in_open", None)))
    await wait(system, 5)

    assert service.requests == 0


async def test_one_friend_buzzes_a_phone_once_a_minute_and_three_times_an_hour(system, service):
    phone = await service.subscribe(ada := await system.guest())
    counts = []

    for seconds in (0, 59, 1, 60, 60, 3000, 420):
        await wait(system, seconds)
        await tell(system, invited(system, ada))
        counts.append(len(phone.received))
    await tell(system, invited(system, ada, sender_id="g" * 26))

    assert counts == [1, 1, 2, 3, 3, 3, 4]
    assert len(phone.received) == 5


@pytest.mark.parametrize("status", [404, 410])
async def test_a_subscription_that_the_service_does_not_know_is_removed(system, service, status):
    await service.subscribe(ada := await system.guest())
    service.answers = [(status, {})]

    await tell(system, invited(system, ada))

    assert (await ada.get("/v1/me/push"))["subscription"] is None


async def test_a_busy_service_is_tried_again_no_sooner_than_it_asks(system_on_either, service):
    system = system_on_either
    phone = await service.subscribe(ada := await system.guest())
    in_a_minute = formatdate(system.clock.now_ms() / 1000 + 60, usegmt=True)
    service.answers = [(500, {}), (429, {"Retry-After": "20"}), (503, {"Retry-After": in_a_minute})]
    requests = []

    await tell(system, invited(system, ada))
    for seconds in (5, 15, 5, 30, 5, 60):
        await wait(system, seconds)
        requests.append(service.requests)

    assert requests == [2, 2, 3, 3, 4, 4]
    assert [push.headers["TTL"] for push in phone.received] == ["540"]


async def test_a_push_is_not_tried_again_once_it_is_stale_or_over(system, service):
    await service.subscribe(ada := await system.guest())
    service.answers = [(429, {"Retry-After": "61"}), (503, {})]

    await tell(system, seated(system, ada))
    await tell(system, invited(system, ada))
    await tell(system, uninvited(system, ada))
    await wait(system, 70)

    assert service.requests == 2


async def test_a_push_that_may_have_been_taken_is_not_tried_again(system, service):
    await service.subscribe(ada := await system.guest())
    service.answers = [(HANG_UP, {})]

    await tell(system, invited(system, ada))
    await wait(system, 10)

    assert service.requests == 1


async def test_a_redirect_is_not_followed(system, service):
    phone = await service.subscribe(ada := await system.guest())
    service.answers = [(307, {"Location": phone.endpoint})]

    await tell(system, invited(system, ada))
    await wait(system, 10)

    assert service.requests == 1
    assert system.metric("pisti_pushes_total", push_service=service.host, outcome="refused") == 1


async def test_a_host_that_the_operator_no_longer_names_gets_nothing(system, service):
    await service.subscribe(ada := await system.guest())
    await system.restart(push_hosts="")

    await tell(system, invited(system, ada))

    assert service.requests == 0
    assert (await ada.get("/v1/me/push"))["subscription"] is None


async def test_a_slow_service_holds_up_no_other(start_system, service, monkeypatch):
    monkeypatch.setattr(sender, "LANE_WIDTH", 1)
    async with PushService() as slow:
        system = await start_system(push_hosts=f"{service.host},{slow.host}")
        ada, can = await system.guest(), await system.guest()
        adas, cans = await slow.subscribe(ada), await service.subscribe(can)
        slow.is_answering.clear()

        await emit(system, seated(system, ada), invited(system, ada))
        await emit(system, invited(system, can))

        async def both_are_reached():
            return cans.received and slow.requests

        await until(both_are_reached)
        assert slow.requests == 1
        slow.is_answering.set()
        await all_sent(system)
        assert adas.kinds == ["table", "invitation"]


async def test_a_push_that_was_under_way_at_a_restart_is_not_sent_again(system, service):
    await service.subscribe(ada := await system.guest())
    service.is_answering.clear()
    await emit(system, invited(system, ada))

    async def has_arrived():
        return service.requests

    await until(has_arrived)
    await system.restart()
    service.is_answering.set()
    await wait(system, 10)

    assert service.requests == 1


async def test_failures_are_logged_with_no_endpoint_or_key(system, service, logged):
    phone = await service.subscribe(ada := await system.guest())
    service.answers = [(500, {}), (HANG_UP, {})]

    await tell(system, invited(system, ada))
    await wait(system, 5)

    assert len([entry for entry in logged if entry["event"] == "a push failed"]) == 2
    for secret in (phone.endpoint.rpartition("/")[2], *phone.subscription()["keys"].values()):
        assert secret not in repr(logged)
