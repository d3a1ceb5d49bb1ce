import pytest

from pisti_contracts import accounts_pb2 as pb
from pisti_contracts.interfaces import AccountsService
from pisti_contracts.signals import PRESENCE
from tests.services.accounts.staking import code
from tests.services.accounts.test_friends import named, presence
from tests.services.accounts.test_stake_saga import session_of
from tests.services.matchmaking.scenes import another_session, befriend
from tests.support.players import PASSWORD


class Watch:
    """Ada looks at her friend Can, who has been away for a while."""

    def __init__(self, site, ada, can):
        self.site, self.ada, self.can = site, ada, can
        self.accounts = site.client(AccountsService)
        self._signals = []
        site.runtime.bus.listen(PRESENCE, pb.PresenceChanged, self._signals.append, group=None)

    async def note(self, list_name, player=None, gateway=""):
        named_list = {f"{list_name}_session_ids": [session_of(player or self.can)]}
        await self.accounts.note_lines(pb.NoteLinesRequest(**named_list, gateway=gateway))

    async def check(self):
        request = pb.CheckSessionsRequest(session_ids=[session_of(self.can)])
        await self.accounts.check_sessions(request)

    async def seen(self):
        """What Ada is shown, and what was signalled since she last looked."""
        await self.site.settle()
        signals = [one.online for one in self._signals if one.account_id == self.can.account_id]
        self._signals.clear()
        return await presence(self.ada), signals


@pytest.fixture
async def watch(site_on_either):
    ada, can = await named(site_on_either, "Ada", "Can")
    await befriend(ada, can)
    await site_on_either.jump(200)
    return Watch(site_on_either, ada, can)


async def test_a_friend_comes_and_goes_with_their_line_and_no_time_need_pass(watch):
    for _ in range(2):
        await watch.note("opened")
        await watch.note("opened")
        assert await watch.seen() == ("online", [True])
        await watch.note("closed")
        assert await watch.seen() == ("offline", [False])


async def test_a_check_that_was_on_its_way_does_not_bring_a_friend_back(watch):
    await watch.note("opened")
    await watch.check()
    await watch.note("closed")
    for _ in range(3):
        await watch.site.jump(4)
        await watch.check()
    await watch.site.jump(1)
    assert await watch.seen() == ("offline", [True, False])


async def test_the_minutes_check_keeps_a_line_online_and_signals_nothing(watch):
    await watch.note("opened")
    await watch.note("closed")
    await watch.note("opened")
    await watch.seen()
    for _ in range(5):
        await watch.check()
        await watch.site.jump(60)
    assert await watch.seen() == ("online", [])


async def test_a_friend_stays_online_while_a_line_is_open_at_any_gateway(watch):
    for gateway in ("one", "two"):
        await watch.note("opened", gateway=gateway)
    await watch.note("closed", gateway="one")
    assert await watch.seen() == ("online", [True])
    await watch.note("closed", gateway="two")
    assert await watch.seen() == ("offline", [False])


async def test_a_friend_stays_online_while_another_device_has_a_line(watch):
    phone = await another_session(watch.can)
    for device in (watch.can, phone):
        await watch.note("opened", device)
    await watch.note("closed", phone)
    shown, signals = await watch.seen()
    assert (shown, set(signals)) == ("online", {True})


async def test_the_line_of_a_gateway_that_crashed_lapses_with_one_signal_and_is_forgotten(watch):
    await watch.note("opened", gateway="crashed")
    await watch.site.jump(149)
    assert await watch.seen() == ("online", [True])
    await watch.site.advance(15)
    assert await watch.seen() == ("offline", [False])
    await watch.note("opened")
    await watch.note("closed")
    assert await watch.seen() == ("offline", [True, False])


async def test_a_player_with_no_line_comes_online_by_a_request_or_by_signing_in(watch):
    await watch.can.get("/v1/me")
    await watch.site.jump(5)
    assert await watch.seen() == ("online", [True])
    await watch.site.jump(150)
    assert await watch.seen() == ("offline", [False])
    await watch.site.visitor().post("/v1/sessions", username="Can", password=PASSWORD)
    assert await watch.seen() == ("online", [True])


async def test_unknown_sessions_are_passed_over_and_too_many_are_refused(watch):
    unknown = ["a\0b", "0" * 26]
    note = watch.accounts.note_lines
    await note(pb.NoteLinesRequest(opened_session_ids=unknown, closed_session_ids=["1" * 26]))
    assert await code(note(pb.NoteLinesRequest(closed_session_ids=["a"] * 1001))) == (
        "invalid_request"
    )
    assert await watch.seen() == ("offline", [])
