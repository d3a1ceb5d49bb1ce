"""Swap the hidden cards, or put a bot in a seat: an onlooker must be sent the same bytes."""

from random import Random

import orjson
import pytest

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_platform.ids import new_id
from pisti_rules import deal
from pisti_rules.cards import POINTS
from pisti_rules.rulesets import RULE_SETS
from pisti_table.hosting import host
from pisti_table.play.opening import opening
from pisti_table.play.rules import commands as do
from pisti_table.play.rules import decisions
from pisti_table.settings import TableSettings
from pisti_table.views.onlooker_frames import onlooker_frame
from pisti_table.views.onlooker_state import add_typed_view, onlooker_result, onlooker_view
from tests.services.table.test_secrecy import steps_of

SEED = "5eed"


def spec_of(account_ids, rules="classic", mode=pb.MODE_QUICK):
    return pb.TableSpec(
        table_id=new_id(0, Random(0)),
        mode=mode,
        rules=rules,
        target=101,
        seats=[pb.SeatSpec(account_id=one) for one in account_ids],
        bot_level="easy",
        watchable=True,
    )


def sent_to_an_onlooker(steps):
    """As a gRPC caller gets it: the frame, the JSON and the typed message."""
    views = [onlooker_view(step.after, 0) for step in steps]
    for view in views:
        add_typed_view(view)
    return [onlooker_frame(step) for step in steps], [one.SerializeToString() for one in views]


def with_hidden_cards_swapped(hand):
    """Every card that some seat has not seen changes places with another such card."""
    dealt = hand.deal
    seen = {dealt.deck[3], *hand.plays, *dealt.turned_jacks}
    groups = [[card for card in dealt.deck if card not in seen]]
    if hand.first_taker is not None and hand.rules.shows_scoring_face_down:
        plain = [card for card in groups[0] if not POINTS[card]]
        groups = [
            plain,
            [card for card in groups[0] if POINTS[card] and card not in dealt.deck[:3]],
        ]
    swaps = {}
    for group in groups:
        swaps |= dict(zip(group, group[1:] + group[:1], strict=True))
    other = dealt._replace(deck=tuple(swaps.get(card, card) for card in dealt.deck))
    assert other != dealt
    return other


def part_of_a_hand(monkeypatch, opened, random, length):
    def at_random(table):
        hand = table.match.hand
        return random.choice(hand.held[hand.turn]) if len(hand.plays) < length else None

    rules, seeds = RULE_SETS[opened.spec.rules], [SEED] * len(opened.spec.seats)
    dealt = deal.deal_hand(rules, opened.server_seed, seeds, 1)
    return steps_of(monkeypatch, opened, dealt, at_random)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(12))
def test_nothing_sent_to_an_onlooker_depends_on_a_hidden_card(monkeypatch, seed, rules, players):
    random = Random(f"{seed} {rules} {players}")
    spec = spec_of([f"account {seat}" for seat in range(players)], rules)
    opened = opening(spec, TableSettings(), random, 0)
    real = part_of_a_hand(monkeypatch, opened, random, random.randrange(44))
    hand = real[-1].after.match.hand

    same_plays = iter(hand.plays)
    swapped = with_hidden_cards_swapped(hand)
    other = steps_of(monkeypatch, opened, swapped, lambda _: next(same_plays, None))

    assert sent_to_an_onlooker(other) == sent_to_an_onlooker(real)


@pytest.mark.parametrize("rules", ["classic", "cafe"])
async def test_nor_does_any_byte_over_http_or_the_socket(system, monkeypatch, rules):
    opened = opening(spec_of(["ada", "can"], rules), TableSettings(), Random(1), 0)
    hand = part_of_a_hand(monkeypatch, opened, Random(1), 20)[-1].after.match.hand
    assert hand.first_taker is not None
    onlooker = await system.guest()

    def with_the_same_seed(spec, settings, _, now_ms):
        return opening(spec, settings, Random(1), now_ms)

    monkeypatch.setattr(host, "opening", with_the_same_seed)

    async def sent_with(dealt):
        """The clock stands still, so two tables differ only in their ids, names and cards."""
        monkeypatch.setattr(decisions.deal, "deal_hand", lambda *_: dealt)
        people = await system.table(rules=rules, dealt=False, allows_onlookers=True)
        url = f"{system.url}/v1/watch/{people[0].table_id}"
        async with system.http.ws_connect(f"{url}/stream", headers=onlooker.headers) as socket:
            sent = [await socket.receive_str()]
            for person in people:
                await person.post("ready", client_seed=SEED)
            sent.append(await socket.receive_str())
            for number, card in enumerate(hand.plays):
                await people[(hand.dealer + 1 + number) % 2].play(card)
                sent.append(await socket.receive_str())
                async with system.http.get(url, headers=onlooker.headers) as answer:
                    sent.append(await answer.text())
        async with system.http.ws_connect(f"{url}/stream", headers=onlooker.headers) as socket:
            sent.append(await socket.receive_str())
        names = [seat["name"] for seat in (await people[0].state())["seats"]]
        for own in (people[0].table_id, *names):
            sent = [one.replace(f'"{own}"', '""') for one in sent]
        return sent

    sent = await sent_with(hand.deal)

    assert orjson.loads(sent[-1])["state"]["plays"] == list(hand.plays)
    assert await sent_with(with_hidden_cards_swapped(hand)) == sent


def test_face_down_cards_that_cafe_rules_show_to_all_are_shown_to_onlookers(monkeypatch):
    shown = 0
    for seed in range(10):
        opened = opening(spec_of(["ada", "can"], "cafe"), TableSettings(), Random(seed), 0)
        with monkeypatch.context() as patch:
            steps = part_of_a_hand(patch, opened, Random(seed), 40)
        scoring = [card for card in steps[-1].after.match.hand.deal.deck[:3] if POINTS[card]]
        frames = [orjson.loads(one) for one in map(onlooker_frame, steps) if one]

        assert orjson.loads(onlooker_view(steps[-1].after, 0).json)["face_down"] == scoring
        assert [card for one in frames for card in one.get("face_down", ())] == scoring
        assert sum("new_deal" in one for one in frames) == 5
        shown += len(scoring)
    assert shown


def whole_match(second_id, *, mark_bots=False, mishaps=()):
    """Seat 1 has the same seed and plays the same cards, whoever sits there."""
    opened = opening(spec_of(["ada", second_id]), TableSettings(mark_bots=mark_bots), Random(1), 0)
    if not second_id:
        opened.bot_seeds[1] = SEED
    steps = decisions.open_table(opened, 0)

    def carry_out(command):
        steps.extend(decisions.run(steps[-1].after, command, 0))

    carry_out(do.Reveal(0, SEED))
    if second_id:
        carry_out(do.Reveal(1, SEED))
    for mishap in mishaps:
        carry_out(mishap)
    while not (table := steps[-1].after).outcome:
        if table.turn is None:
            carry_out(do.EndWait())
            continue
        card = table.match.hand.held[table.turn][0]
        if table.seats[table.turn].has_person and not mishaps:
            carry_out(do.PlayCard(table.turn, card, str(table.seq)))
        else:
            by = ev.PLAYED_BY_TIMEOUT if table.seats[table.turn].has_person else ev.PLAYED_BY_BOT
            carry_out(do.PlayForSeat(card, by, "easy"))
    return steps


def seen_but_for_names(steps):
    """The gateway adds people's names, so here only a bot has one."""
    states = [orjson.loads(onlooker_view(step.after, 0).json) for step in steps]
    for state in states:
        state["seats"][1]["name"] = None
    frames = [one for one in map(onlooker_frame, steps) if one]
    return frames, list(dict.fromkeys(map(orjson.dumps, states)))


@pytest.mark.parametrize(
    "other",
    [
        {"second_id": ""},
        {"second_id": "", "mark_bots": True},
        {"second_id": "can", "mishaps": [do.MarkAway(1, away=True)]},
        {"second_id": "can", "mishaps": [do.Leave(1)]},
    ],
    ids=["a bot", "a marked bot", "a person who is away", "a bot in a leaver's seat"],
)
def test_nothing_sent_to_an_onlooker_depends_on_who_plays_a_seat(other):
    assert seen_but_for_names(whole_match(**other)) == seen_but_for_names(whole_match("can"))


def test_a_missing_pledge_does_not_show_which_seat_made_one():
    opened = opening(spec_of(["ada", ""]), TableSettings(), Random(1), 0)
    table = decisions.open_table(opened, 0)[-1].after

    table = decisions.run(table, do.EndWait(), 0)[-1].after

    assert table.status == "playing"
    assert orjson.loads(onlooker_view(table, 0).json)["seed_hashes"] == [None, None]


def test_an_onlooker_is_told_who_won_a_tournaments_match_by_forfeit():
    spec = spec_of(["ada", "can"], mode=pb.MODE_TOURNAMENT)
    outcome = pb.Outcome(winner=0, seats=[pb.SeatOutcome(left=True), pb.SeatOutcome()])

    assert onlooker_result(spec, outcome, voided=False)["winner_by_forfeit"] == 1
    assert onlooker_result(spec, outcome, voided=True)["winner_by_forfeit"] is None
