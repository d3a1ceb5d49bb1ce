"""How a device subscribes, and what ends that."""

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pisti_contracts.account_admin_pb2 import BanBegan
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_inbox import schema
from pisti_inbox.push.keys import ServerKey
from pisti_inbox.push.store import MAX_DEVICES
from pisti_platform.settings import CannotStart
from tests.services.inbox.push.news import invited, tell, wait
from tests.services.inbox.push.stand_in import Browser
from tests.storage.folders import pisti
from tests.support.players import PASSWORD, Player


async def another_session(system, player, username):
    entered = await system.visitor().post("/v1/sessions", username=username, password=PASSWORD)
    return Player(system, entered["token"], player.account_id)


async def stored(system, table):
    return await system.databases["inbox"].read(lambda tx: tx.execute(table.select()).all())


async def test_a_device_can_change_its_sorts_and_unsubscribe(system_on_either, service):
    system = system_on_either
    phone = await service.subscribe(ada := await system.guest())

    await service.subscribe(ada, ["table", "tournament", "table"], phone)
    shown = (await ada.get("/v1/me/push"))["subscription"]
    exported = (await ada.get("/v1/me/export"))["push_subscriptions"]
    await ada.delete("/v1/me/push")

    now_ms = system.clock.now_ms()
    assert shown == {
        "service": service.host,
        "sorts": ["tournament", "table"],
        "saved_at_ms": now_ms,
    }
    assert exported == [shown]
    assert (await ada.get("/v1/me/push"))["subscription"] is None


async def test_a_bad_subscription_is_refused_and_not_stored(system, service):
    ada, good = await system.guest(), Browser(f"{service.url}/a").subscription()
    off_the_curve = "B" + "A" * 86

    async def refusal(**changes):
        return (await ada.call("PUT", "/v1/me/push", good | changes)).refusal

    assert await refusal(endpoint=f"http://u@{service.host}/a") == (422, "push_service_unknown")
    for keys in ({"p256dh": off_the_curve}, {"p256dh": "ç"}, {"auth": "AAAA"}, {"auth": "\0"}):
        assert await refusal(keys=good["keys"] | keys) == (422, "invalid_request")
    for sorts in ([], ["prize"]):
        assert await refusal(sorts=sorts) == (422, "invalid_request")
    assert await stored(system, schema.push_subscriptions) == []


async def test_with_push_off_nobody_subscribes_and_nothing_is_sent(system, service):
    phone = await service.subscribe(ada := await system.guest())
    await system.restart(push=False)

    await tell(system, invited(system, ada))

    assert service.requests == 0
    assert (await ada.get("/v1/me/push"))["public_key"] is None
    assert (await ada.call("PUT", "/v1/me/push", phone.subscription())).refusal == (403, "push_off")


async def test_an_account_keeps_its_newest_devices(system_on_either, service):
    system, phones = system_on_either, []
    ada = await system.sign_up(username="adalet")
    for _ in range(MAX_DEVICES + 1):
        phones.append(await service.subscribe(await another_session(system, ada, "adalet")))
        system.clock.step(1)

    await tell(system, invited(system, ada))

    assert [len(phone.received) for phone in phones] == [0] + [1] * MAX_DEVICES


async def test_a_device_serves_only_the_account_that_subscribed_last(system, service):
    ada, can = await system.guest(), await system.guest()
    phone = await service.subscribe(ada)
    await service.subscribe(can, browser=phone)

    await tell(system, invited(system, ada))
    assert phone.kinds == []
    await tell(system, invited(system, can))
    assert phone.kinds == ["invitation"]


async def test_signing_out_ends_that_sessions_subscription_alone(system, service):
    ada = await system.sign_up(username="adalet")
    at_work = await another_session(system, ada, "adalet")
    phone, desk = await service.subscribe(ada), await service.subscribe(at_work)

    await at_work.delete("/v1/sessions/current")
    await system.settle()
    await tell(system, invited(system, ada))

    assert (phone.kinds, desk.kinds) == (["invitation"], [])


async def test_a_session_that_runs_out_takes_its_subscription_along(start_system, service):
    system = await start_system(push_hosts=service.host, session_days=1)
    await service.subscribe(ada := await system.sign_up())

    system.clock.step(86_400)
    await tell(system, invited(system, ada))
    await wait(system, 600)

    assert service.requests == 0
    assert await stored(system, schema.push_subscriptions) == []


async def test_a_gateway_that_has_not_heard_of_a_sign_out_cannot_subscribe_it(system, service):
    phone = await service.subscribe(ada := await system.guest())
    (row,) = await stored(system, schema.push_subscriptions)
    facts = {"session_id": row.session_id, "account_id": ada.account_id}
    await tell(system, SessionEnded(**facts, at_ms=system.clock.now_ms()))
    # The accounts service still has the session, and a new gateway has missed the event.
    await system.restart()

    assert (await ada.call("PUT", "/v1/me/push", phone.subscription())).status == 503
    assert await stored(system, schema.push_subscriptions) == []


async def test_a_ban_ends_a_guests_subscription_but_old_news_of_one_does_not(system, service):
    ada, can, now_ms = await system.guest(), await system.guest(), system.clock.now_ms()
    adas, cans = await service.subscribe(ada), await service.subscribe(can)

    await tell(system, BanBegan(account_id=ada.account_id, at_ms=now_ms))
    await tell(system, BanBegan(account_id=can.account_id, at_ms=now_ms - 86_400_000))
    await tell(system, invited(system, ada), invited(system, can))

    assert (adas.kinds, cans.kinds) == ([], ["invitation"])


async def test_deletion_leaves_nothing_of_the_account(system_on_either, service):
    system = system_on_either
    ada, can = await system.sign_up(), await system.guest()
    for player, friend in ((ada, can), (can, ada)):
        await service.subscribe(player)
        await tell(system, invited(system, player, sender_id=friend.account_id))

    await ada.post("/v1/me/deletion", password=PASSWORD)
    await wait(system, 60)

    left = await stored(system, schema.push_subscriptions)
    assert [row.account_id for row in left] == [can.account_id]
    assert await stored(system, schema.pushes) == []


async def test_every_replica_and_every_start_has_the_same_key(system_on_either, service):
    system = system_on_either
    phone = await service.subscribe(ada := await system.guest())
    await system.restart()

    await tell(system, invited(system, ada))

    assert phone.kinds == ["invitation"]
    assert (await ServerKey(system.databases["inbox"], None).get()).public_key == phone.server_key


@pytest.mark.lengthy
async def test_a_restored_backup_still_calls_its_devices(system, service, tmp_path):
    phone = await service.subscribe(ada := await system.guest())
    await system.stop()
    await pisti("backup", tmp_path / "saved.zip", "--data", system.data)
    system.data = tmp_path / "restored"
    await pisti("restore", tmp_path / "saved.zip", "--data", system.data)
    await system.start()

    await tell(system, invited(system, ada))

    assert phone.kinds == ["invitation"]


async def test_the_token_names_the_site_or_the_operators_contact(system, service):
    phone = await service.subscribe(ada := await system.guest())
    site = system.url.replace("http:", "https:")

    await tell(system, invited(system, ada))
    await system.restart(push_contact="mailto:ops@example.org", down_seconds=60)
    await tell(system, invited(system, ada))

    assert [push.claims["sub"] for push in phone.received] == [site, "mailto:ops@example.org"]
    assert 0 < phone.received[0].claims["exp"] - system.clock.now_ms() / 1000 < 86_400


async def test_the_operator_can_change_the_key(system, service, tmp_path):
    before = await service.subscribe(ada := await system.guest())
    form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL
    pem = ec.generate_private_key(ec.SECP256R1()).private_bytes(*form, serialization.NoEncryption())
    (tmp_path / "push.pem").write_bytes(pem)
    await system.restart(push_key_file=tmp_path / "push.pem")

    after = await service.subscribe(ada)
    await tell(system, invited(system, ada))

    assert after.server_key != before.server_key
    assert after.kinds == ["invitation"]


def test_a_file_that_holds_no_key_stops_the_start(tmp_path):
    (tmp_path / "push.pem").write_text("çay")

    with pytest.raises(CannotStart, match=r"PISTI_PUSH_KEY_FILE.*P-256"):
        ServerKey(None, tmp_path / "push.pem")
