import pytest

from pisti_chat.voice import store as voice_links
from pisti_chat.voice.janus import Janus
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.membership_pb2 import VipChanged
from pisti_platform.storage.database import Transaction
from tests.services.chat.talk import ABUSE, Staff, ban, say
from tests.services.chat.voice.calls import (
    DROPPED,
    HELD,
    OFFER,
    make_vip,
    speakers,
    speaking_table,
    stored,
)
from tests.support.players import play_out, until


async def has_links(site, player, count):
    return len(await stored(site, player)) == count


async def emptied(site, player):
    await until(lambda: has_links(site, player, 0))


async def next_round(site):
    await site.jump(5)
    await site.clock.tasks.finish()


async def test_warnings_leave_the_microphone_and_a_mute_takes_it(site, janus):
    link, vip, _ = await speaking_table(site)
    for _ in range(3):
        await say(vip, ABUSE)
    assert janus.holds(link) == HELD

    await say(vip, ABUSE)

    assert janus.holds(link) == DROPPED
    assert await vip.refused("voice/speak", offer=OFFER) == (422, "chat_muted")


async def test_a_mute_by_the_staff_takes_the_microphone(site, janus):
    link, vip, other = await speaking_table(site)
    for _ in range(3):
        await say(vip, ABUSE)
    await other.post("reports", seat=0, reason="abuse")
    staff = Staff(site)

    await staff.decide(*await staff.queue())

    assert janus.holds(link) == DROPPED


async def sign_out(site, player):
    await player.delete("/v1/sessions/current")


async def delete(site, player):
    await player.post("/v1/me/deletion")


async def cut_vip_short(site, player):
    await make_vip(site, player, seconds=0)


async def leave(site, player):
    await player.post("leave")


@pytest.mark.parametrize("change", [sign_out, ban, delete, cut_vip_short])
async def test_a_change_to_the_account_takes_the_microphone_at_once(site, janus, change):
    link, vip, other = await speaking_table(site)
    stream = await other.connect()

    await change(site, vip)

    await stream.next("voice")
    assert janus.holds(link) == DROPPED
    assert await speakers(other) == []


@pytest.mark.parametrize("change", [sign_out, ban, delete, cut_vip_short, leave])
async def test_a_change_that_is_heard_just_before_the_link_is_stored_counts(
    site, janus, monkeypatch, change
):
    vip, _ = await site.table()
    await make_vip(site, vip)
    attach = Janus.attach

    async def attach_after_the_change(self):
        monkeypatch.setattr(Janus, "attach", attach)
        await change(site, vip)
        await site.settle()
        return await attach(self)

    monkeypatch.setattr(Janus, "attach", attach_after_the_change)

    assert (await vip.call("POST", "voice/speak", {"offer": OFFER})).status in (401, 403, 404)
    assert (await stored(site, vip), janus.rooms()) == ([], [])


async def test_lengthened_vip_keeps_the_microphone(site, janus):
    vip, _ = await site.table()
    await make_vip(site, vip, seconds=3)
    await vip.post("voice/speak", offer=OFFER)
    [link] = await stored(site, vip)

    await make_vip(site, vip)
    await next_round(site)

    assert janus.holds(link) == HELD


async def test_a_late_end_of_vip_leaves_a_microphone_that_was_opened_since(site, janus):
    link, vip, _ = await speaking_table(site)
    at_ms = site.clock.now_ms() - 60_000
    late = VipChanged(account_id=vip.account_id, until_ms=at_ms, at_ms=at_ms)

    await site.databases["accounts"].write(Transaction.emit, vip.account_id, late)
    await next_round(site)

    assert janus.holds(link) == HELD


async def test_a_listeners_link_ends_with_its_own_session_and_not_with_vip(site, janus):
    microphone, _, other = await speaking_table(site)
    await make_vip(site, other)
    # Janus lets nobody listen until sound comes in, so the link is stored by hand.
    link = microphone._replace(
        link_id="listener",
        account_id=other.account_id,
        session_id="phone",
        janus_session=janus.post("", "create")["data"]["id"],
        vip_until_ms=None,
    )
    await site.databases["chat"].write(voice_links.add, link)

    await cut_vip_short(site, other)
    await sign_out(site, other)
    await next_round(site)
    assert janus.holds(link) == HELD

    ended = SessionEnded(account_id=other.account_id, session_id="phone")
    await site.databases["accounts"].write(Transaction.emit, other.account_id, ended)
    await next_round(site)
    await until(lambda: has_links(site, other, 1))
    assert (janus.holds(link)["session"], janus.holds(microphone)) == (False, HELD)


async def test_rounds_need_neither_accounts_nor_the_table_service(site, janus, table_service):
    short, *_ = await speaking_table(site)
    lasting, *_ = await speaking_table(site)
    assert short.session_until_ms > site.clock.now_ms()
    ends_soon = site.clock.now_ms() + 5000
    await site.databases["chat"].write(voice_links.set_ends, short.link_id, ends_soon, None)
    table_service.hang()
    site.databases["accounts"].is_down = True

    await next_round(site)

    assert (janus.holds(short), janus.holds(lasting)) == (DROPPED, HELD)


async def test_voice_works_at_a_table_that_chat_has_not_heard_of(site, janus, hearing):
    hearing.clear()
    link, vip, _ = await speaking_table(site)
    await next_round(site)
    assert janus.holds(link) == HELD

    await vip.post("leave")
    assert await vip.refused("voice/speak", offer=OFFER) == (403, "left_table")


async def test_leaving_takes_the_microphone(site, janus):
    link, vip, other, *_ = await speaking_table(site, 4)

    await vip.post("leave")

    await emptied(site, other)
    assert janus.holds(link) == DROPPED
    assert await vip.refused("voice/speak", offer=OFFER) == (403, "left_table")
    assert await vip.refused("voice/listen", seat=1) == (403, "left_table")


async def test_voice_ends_with_the_match(site, janus):
    link, vip, other = await speaking_table(site)

    await play_out([vip, other])

    await emptied(site, other)
    assert janus.holds(link) == DROPPED
    assert await vip.refused("voice/speak", offer=OFFER) == (409, "voice_closed")
    assert not (await vip.get("voice"))["enabled"]


async def test_the_next_round_takes_the_microphone_of_a_vip_who_is_one_no_more(
    janus, either_url, start_system
):
    site = await start_system(
        postgres_url=either_url, janus_url=janus.url, janus_secret=janus.secret
    )
    link, vip, _ = await speaking_table(site)
    await make_vip(site, vip, seconds=7)

    await next_round(site)
    assert janus.holds(link) == HELD
    await next_round(site)
    assert janus.holds(link) == DROPPED


async def test_a_microphone_that_never_connects_is_cleared_away(site, janus):
    link, _, other = await speaking_table(site)

    for _ in range(4):
        assert await speakers(other) == [0]
        await next_round(site)

    assert janus.holds(link) == DROPPED


async def test_a_link_outlives_our_restart_and_can_still_be_cut(site, janus):
    link, vip, other = await speaking_table(site)

    await site.restart()

    assert await speakers(other) == [0]
    await vip.delete(f"voice/links/{link.link_id}")
    assert janus.holds(link) == DROPPED


@pytest.mark.parametrize("is_muted_meanwhile", [False, True])
async def test_an_outage_of_janus_fails_voice_alone_and_its_links_are_cleared(
    site, janus, is_muted_meanwhile
):
    _, vip, other = await speaking_table(site)
    janus.kill()

    assert await vip.refused("voice/speak", offer=OFFER) == (503, "unavailable")
    for _ in range(4 * is_muted_meanwhile):
        assert (await say(vip, ABUSE)).refusal == (422, "message_blocked")
    await next_round(site)
    janus.start()
    await next_round(site)

    assert await stored(site, other) == []
