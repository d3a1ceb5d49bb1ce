"""Tickets that accept any rule set, and changing a ticket while it waits."""

from collections import defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_matchmaking.queue.rules.any_rules import linked, pair_across
from pisti_matchmaking.queue.rules.pairing import Pool, Ticket
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_rules.rulesets import RULE_SETS
from tests.benchmarks import meeting
from tests.services.gateway.line.steps import sent
from tests.services.matchmaking.scenes import block, guests, queue_all, tables_of, whereabouts

DEFAULTS = MatchmakingSettings()


def waits(name, rules, players=2, since=0, *, any_rules=False, people_only=False, lounge=""):
    return Pool(players, rules, lounge), Ticket(25, since * 1000, name, people_only, any_rules)


def groups_of(entries, at_seconds, apart=None):
    waiting = defaultdict(list)
    for pool, ticket in entries:
        waiting[pool].append(ticket)
    return [
        group
        for pools in linked(waiting)
        for group in pair_across(
            {pool: waiting[pool] for pool in pools}, at_seconds * 1000, DEFAULTS, apart or {}
        )
    ]


def tables(at_seconds, *entries, apart=None):
    return {
        "".join(sorted(ticket.account_id for ticket in tickets)): pool.rules
        for pool, tickets in groups_of(entries, at_seconds, apart)
    }


def test_one_who_accepts_any_rules_joins_one_who_does_not():
    assert tables(0, waits("a", "classic", any_rules=True), waits("b", "cafe")) == {"ab": "cafe"}
    assert tables(0, waits("a", "classic"), waits("b", "cafe")) == {}


def test_company_under_ones_own_rules_comes_first():
    entries = waits("a", "cafe"), waits("b", "classic", any_rules=True), waits("c", "classic")
    assert tables(1, *entries) == {"bc": "classic"}


def test_two_who_accept_any_rules_play_those_of_the_longer_wait():
    first, later = waits("a", "cafe", any_rules=True), waits("b", "classic", 2, 1, any_rules=True)
    assert tables(1, later, first) == {"ab": "cafe"}


def test_no_ticket_crosses_to_another_size_a_lounge_or_a_blocker():
    a = waits("a", "cafe", any_rules=True)
    others = waits("b", "cafe", 4), waits("c", "cafe", lounge="kahvehane"), waits("d", "classic")
    assert tables(1, a, *others, apart={"a": {"d"}, "d": {"a"}}) == {}


def test_those_who_are_due_bots_share_one_table_across_rule_sets():
    entries = waits("a", "classic", 4, any_rules=True), waits("b", "partnership", 4, 5)
    assert (tables(5, *entries), tables(6, *entries)) == ({}, {"ab": "partnership"})


def test_one_who_chose_cafe_is_given_no_bots_under_other_rules():
    entries = waits("a", "cafe", 4, any_rules=True), waits("b", "classic", 4)
    assert tables(6, *entries) == {"b": "classic"}


CHOICES = st.tuples(
    st.sampled_from(list(RULE_SETS)), st.sampled_from([2, 4]), st.booleans(), st.booleans()
)


@settings(max_examples=150, deadline=None)
@given(st.lists(CHOICES, max_size=12))
def test_everybody_gets_what_they_asked_for_and_nobody_waits_who_need_not(choices):
    entries = [
        waits(str(n), rules, players, any_rules=any_rules, people_only=people_only)
        for n, (rules, players, any_rules, people_only) in enumerate(choices)
    ]
    left = {ticket: pool for pool, ticket in entries}

    def takes_bots(ticket, pool):
        return RULE_SETS[pool.rules].bots_fill_online_seats and not ticket.people_only

    for pool, tickets in groups_of(entries, 6):
        own = {ticket: left.pop(ticket) for ticket in tickets}
        assert pool in own.values()
        for ticket, chosen in own.items():
            assert chosen == pool or (ticket.any_rules and chosen.players == pool.players)
            assert len(own) == pool.players or (
                takes_bots(ticket, chosen) and takes_bots(ticket, pool)
            )
    for ticket, pool in left.items():
        assert not takes_bots(ticket, pool)
        willing = [t for t, p in left.items() if p == pool or (t.any_rules and p[0] == pool[0])]
        assert len(willing) < pool.players


def test_ten_simulated_people_meet_more_than_twice_as_often_as_before():
    before, after = (meeting.simulate(10, one, 60) for one in (meeting.BEFORE, meeting.AFTER))
    assert 0 < 2 * before.share < after.share


async def test_a_ticket_that_is_changed_keeps_its_place_and_meets_other_rules(system_on_either):
    system = system_on_either
    ada, can = people = await guests(system, 2)
    await ada.queue(2, "classic")
    await system.advance(3)
    line = await ada.open_line()
    await ada.post("/v1/queue/ticket", people_only=True)
    await sent(system, line)
    assert line.latest("queue")["ticket"]["people_only"]
    await can.queue(2, "cafe")
    await system.advance(4)
    assert await tables_of(people) == [None, None]

    ticket = (await ada.post("/v1/queue/ticket", any_rules=True))["ticket"]
    assert (ticket["people_only"], ticket["any_rules"], ticket["waited_ms"]) == (True, True, 7000)
    await system.advance(0.5)

    assert await ada.seated_at() == await can.seated_at()
    assert (await ada.state())["rules"] == "cafe"
    assert await ada.refused("/v1/queue/ticket", people_only=False) == (409, "not_queued")


async def test_a_person_under_other_rules_is_preferred_to_a_bot_unless_blocked(start_system):
    system = await start_system(bot_fill_seconds=0)
    ada, can, ece = await guests(system, 3)
    await block(can, ada)
    await queue_all(system, [can], 2, "cafe")

    for one in (ada, ece):
        await one.queue(2, "classic", any_rules=True)
        await system.advance(0.5)

    alone, *together = await tables_of([ada, can, ece])
    assert None not in (alone, *together)
    assert alone != together[0] == together[1]


async def test_chips_are_staked_only_under_the_rules_that_were_chosen(system):
    ada = await system.sign_up()
    choice = {"players": 2, "lounge": "kahvehane"}

    assert await ada.refused("/v1/queue", **choice, any_rules=True) == (422, "invalid_request")
    await ada.post("/v1/queue", **choice)
    assert await ada.refused("/v1/queue/ticket", any_rules=True) == (422, "invalid_request")
    assert (await whereabouts(ada))["ticket"]["any_rules"] is False
