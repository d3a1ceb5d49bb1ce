"""Why one card was better than another: the first of these facts that holds for the position.

The network gives no reasons of its own. These are what a player could have seen for themselves.
"""

from collections.abc import Iterator
from typing import Final

from pisti_rules.cards import JACK, POINTS, RANK, Card, points
from pisti_rules.hand import Seat
from pisti_strategy.coach.report import Facts, Reason
from pisti_strategy.coach.sentences import sentence
from pisti_strategy.knowledge import Knowledge
from pisti_strategy.tally import outcome_of
from pisti_strategy.tells import observe

_Found = Iterator[tuple[str, Facts]]
_SMALL_PILE_CARDS: Final = 5
_SMALL_PILE_POINTS: Final = 1


def explain(knowledge: Knowledge, best: Card, rival: Card | None, *, is_close: bool) -> Reason:
    """`rival` is a worse card to compare with, if there is one."""
    last_resort: tuple[str, Facts] = ("close_call" if is_close else "forecast", {})
    code, own_facts = next(_reasons(knowledge, best, rival), last_resort)
    facts: Facts = {"card": best} | ({} if rival is None else {"rival": rival}) | own_facts
    return Reason(code, facts, sentence(code, facts))


def _reasons(knowledge: Knowledge, best: Card, rival: Card | None) -> _Found:
    outcome = outcome_of(knowledge, best)
    if outcome.pisti:
        yield "pisti", {"points": outcome.pisti}
    if len(knowledge.view.hand) == 1:
        yield "only_card", {}
    if outcome.takes:
        yield from _reasons_to_take(knowledge, best, rival)
    if rival is None:
        yield "equal_cards", {}
    else:
        yield from _reasons_to_wait(knowledge, best, rival)
        if RANK[best] != JACK:
            yield from _reasons_to_discard(knowledge, best, rival)


def _reasons_to_take(knowledge: Knowledge, best: Card, rival: Card | None) -> _Found:
    pile = knowledge.pile
    if rival is not None and RANK[rival] == RANK[best] and POINTS[best] > POINTS[rival]:
        yield "banks_points", {"points": POINTS[best]}
    is_match = pile.top is not None and RANK[pile.top] == RANK[best]
    if is_match and rival is not None and RANK[rival] == JACK != RANK[best]:
        yield "match_saves_jack", {}
    facts: Facts = {"cards": pile.size + 1, "points": points(pile.face_up)}
    yield "match_takes" if is_match else "jack_takes", facts


def _reasons_to_wait(knowledge: Knowledge, best: Card, rival: Card) -> _Found:
    pile = knowledge.pile
    if RANK[rival] != JACK or RANK[best] == JACK:
        return
    if not pile.size:
        yield "jack_takes_nothing", {}
        return
    jacks_elsewhere = knowledge.unseen[JACK] or set(knowledge.buried) - set(knowledge.view.hand)
    if not (jacks_elsewhere or knowledge.unseen[RANK[best]]):
        yield "pile_is_safe", {}
    showing = points(pile.face_up)
    is_small = pile.size <= _SMALL_PILE_CARDS and showing <= _SMALL_PILE_POINTS
    if is_small and not outcome_of(knowledge, rival).pisti:
        yield "keeps_jack", {"cards": pile.size, "points": showing}


def _reasons_to_discard(knowledge: Knowledge, best: Card, rival: Card) -> _Found:
    view, unseen, rank, other = knowledge.view, knowledge.unseen, RANK[best], RANK[rival]
    if outcome_of(knowledge, rival).takes:
        return
    held = [RANK[card] for card in view.hand]
    if not unseen[rank] and unseen[other]:
        code = "safe_discard" if knowledge.pile.size else "safe_lead"
        yield code, {"rank": rank, "out": knowledge.gone[rank], "held": held.count(rank)}
    if POINTS[rival] > POINTS[best]:
        yield "keeps_points", {"points": POINTS[rival]}
    following = Seat((view.seat + 1) % view.players)
    passed = observe(knowledge).conducts[following].passed if view.cards_held(following) else set()
    if rank in passed and other not in passed:
        yield "rank_passed", {"rank": rank}
    if held.count(rank) > 1 and held.count(other) == 1:
        yield "from_pair", {"rank": rank, "held": held.count(rank)}
    if unseen[rank] < unseen[other]:
        yield "fewer_unseen", {"rank": rank, "unseen": unseen[rank], "rival_unseen": unseen[other]}
    if unseen[rank] and not unseen[other]:
        yield "keeps_safe_card", {}
    if POINTS[best] > POINTS[rival] and JACK in held:
        yield "feeds_jack", {"points": POINTS[best]}
    if POINTS[best] > POINTS[rival] and not points(knowledge.pile.face_up):
        yield "sheds_points", {}
    if 0 < unseen[other] < unseen[rank]:
        yield "keeps_safer_card", {"rival_unseen": unseen[other]}
