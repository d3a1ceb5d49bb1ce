"""Swap cards that a seat cannot see: every byte sent to it must stay the same."""

from random import Random

import pytest

from pisti_contracts import table_pb2 as pb
from pisti_matchlog.seat_state import add_typed, seat_state
from pisti_platform.ids import new_id
from pisti_rules import deal
from pisti_rules.cards import POINTS
from pisti_rules.rulesets import RULE_SETS
from pisti_table.play.opening import opening
from pisti_table.play.rules import commands as do
from pisti_table.play.rules import decisions
from pisti_table.settings import TableSettings
from pisti_table.views.frames import frame
from tests.services.table.feed import published
from tests.support.players import play_out


def steps_of(monkeypatch, opened, dealt, choose):
    """A hand dealt from the given deck. `choose` gives the next card, or None to stop."""
    monkeypatch.setattr(decisions.deal, "deal_hand", lambda *_: dealt)
    steps = decisions.open_table(opened, 0)
    for seat in range(len(opened.spec.seats)):
        steps += decisions.run(steps[-1].after, do.Reveal(seat, "5eed"), 0)
    while card := choose(table := steps[-1].after):
        steps += decisions.run(table, do.PlayCard(table.turn, card, card), 0)
    return steps


def state_sent_to(seat, table):
    """As a gRPC caller gets it: the JSON, and the typed message."""
    add_typed(state := seat_state(table, seat, 0))
    return state.SerializeToString()


def sent_to(seat, steps):
    return [(frame(step, seat), state_sent_to(seat, step.after)) for step in steps]


def hidden_groups(hand, seat):
    """Sets of cards that may change places without `seat` having a right to notice."""
    face_down = set(hand.deal.deck[:3])
    seen = {hand.deal.deck[3], *hand.plays, *hand.held[seat], *hand.deal.turned_jacks}
    if hand.first_taker is not None and hand.first_taker % 2 == seat % 2:
        seen |= face_down
    unseen = [card for card in hand.deal.deck if card not in seen]
    if hand.first_taker is not None and hand.rules.shows_scoring_face_down:
        unseen = [card for card in unseen if not (card in face_down and POINTS[card])]
        return [[c for c in unseen if not POINTS[c]], [c for c in unseen if POINTS[c]]]
    return [unseen]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(12))
def test_nothing_sent_to_a_seat_depends_on_a_hidden_card(monkeypatch, seed, rules, players):
    random = Random(f"{seed} {rules} {players}")
    seats = [pb.SeatSpec(account_id=f"account {seat}") for seat in range(players)]
    spec = pb.TableSpec(
        table_id=new_id(0, random), rules=rules, target=101, seats=seats, bot_level="easy"
    )
    opened = opening(spec, TableSettings(), random, 0)
    dealt = deal.deal_hand(RULE_SETS[rules], opened.server_seed, ["5eed"] * players, 1)
    length, seat = random.randrange(44), random.randrange(players)

    def at_random(table):
        hand = table.match.hand
        return random.choice(hand.held[hand.turn]) if len(hand.plays) < length else None

    real = steps_of(monkeypatch, opened, dealt, at_random)
    hand = real[-1].after.match.hand
    swaps = {}
    for group in hidden_groups(hand, seat):
        swaps |= dict(zip(group, group[1:] + group[:1], strict=True))
    other_deal = dealt._replace(deck=tuple(swaps.get(card, card) for card in dealt.deck))
    same_plays = iter(hand.plays)
    other = steps_of(monkeypatch, opened, other_deal, lambda _: next(same_plays, None))

    assert other_deal != dealt
    assert sent_to(seat, other) == sent_to(seat, real)


async def test_no_frame_or_log_line_carries_a_seed(system, logged):
    people = await system.table()
    stream = await people[0].connect(after=0)
    await play_out(people)
    await stream.next("match_ended")
    fairness = (await people[0].get("record"))["fairness"]

    sent = f"{stream.frames}{logged}"
    assert not any(seed in sent for seed in (fairness["server_seed"], *fairness["client_seeds"]))


def texts_in(message):
    for field, value in message.ListFields():
        for one in value if field.is_repeated else [value]:
            if field.message_type:
                yield from texts_in(one)
            elif isinstance(one, str | bytes):
                yield one


async def test_no_event_holds_a_card_or_a_seed_while_its_match_runs(system):
    leaver, stayer = await system.table()
    await leaver.post("leave")
    await system.settle()
    while not (await stayer.state())["result"]:
        before_the_end = await published(system)
        await stayer.play()
        await system.settle()
    *_, closed = [one for one in await published(system) if not isinstance(one, pb.MatchSealed)]

    kinds = {type(one) for one in before_the_end}
    assert kinds == {pb.TableOpened, pb.HandStarted, pb.HandEnded, pb.SeatVacated}
    spec, log_hash = closed.spec, closed.outcome.log_hash
    harmless = {spec.table_id, leaver.account_id, stayer.account_id, spec.rules, spec.bot_level}
    assert {text for one in before_the_end for text in texts_in(one)} == harmless | {"left"}
    assert set(texts_in(closed)) == harmless | {log_hash}
