import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_contracts.table_pb2 import VOID_REASON_LEFT_EARLY
from pisti_wallet.ledger import rules as ledger
from pisti_wallet.ledger.rules import BrokenPosting, Entry, House, Kind, Posting, Purse
from pisti_wallet.stakes import rules as stakes
from tests.services.wallet.lounge import closed, spec_for


def gains(seats, rates=None, stake=500, **outcome):
    """What each account is up or down by once the table is over."""
    spec = spec_for(seats, "table", stake=stake)
    hold = stakes.Hold(spec, dict.fromkeys(seats, 500) | (rates or {}))
    ending = stakes.ending(hold, closed(spec, **outcome).outcome)
    return {entry.account: entry.amount + entry.held for entry in ending.entries}


def test_the_winner_takes_the_pot_less_commission():
    assert gains(["ada", "can"], winner=0) == {"ada": 450, "can": -500, House.COMMISSION: 50}


def test_partners_take_half_each_at_their_own_rates():
    assert gains(["ada", "can", "ece", "nur"], {"nur": 300}, winner=1) == {
        "ada": -500,
        "can": 450,
        "ece": -500,
        "nur": 470,
        House.COMMISSION: 80,
    }


def test_a_fraction_of_a_chip_of_commission_is_the_players():
    assert gains(["ada", "can"], stake=19, winner=0)[House.COMMISSION] == 1


def test_the_house_pays_for_a_bot_that_loses():
    assert gains(["ada", ""], winner=0) == {"ada": 450, House.BOTS: -500, House.COMMISSION: 50}


def test_what_a_bot_wins_leaves_the_game():
    assert gains(["ada", ""], winner=1) == {"ada": -500, House.BOTS: 500}


def test_both_lose_when_the_bot_wins_in_a_leavers_seat():
    assert gains(["ada", "can"], winner=0, left=[0]) == {"ada": -500, "can": -500, House.BOTS: 1000}


def test_a_leavers_partner_takes_only_their_own_half():
    result = gains(["ada", "can", "ece", "nur"], winner=0, left=[2])
    assert (result["ada"], result["ece"], result[House.BOTS]) == (450, -500, 1000)


def test_a_void_match_costs_nobody_anything_not_even_its_leaver():
    assert gains(["ada", ""], void=VOID_REASON_LEFT_EARLY, left=[0]) == {"ada": 0, House.BOTS: 0}


@given(
    seats=st.sampled_from([2, 4]).flatmap(lambda n: st.tuples(*[st.booleans()] * n)),
    stake=st.integers(1, 10**9),
    rate=st.integers(0, 10_000),
    winner=st.integers(0, 1),
    left=st.sets(st.integers(0, 3)),
)
def test_no_settlement_makes_or_loses_a_chip(seats, stake, rate, winner, left):
    names = [f"p{seat}" if is_person else "" for seat, is_person in enumerate(seats)]
    result = gains(names, dict.fromkeys(names, rate), stake, winner=winner, left=left)
    assert sum(result.values()) == 0
    assert all(-stake <= result[name] <= stake for name in names if name)


@pytest.mark.parametrize(
    ("entries", "problem"),
    [
        ([Entry("ada", Kind.GRANT, 5), Entry(House.GRANTS, Kind.GRANT, -4)], "sum to zero"),
        ([Entry("ada", Kind.STAKE, -11, 11)], "overdraws"),
        ([Entry("ada", Kind.RELEASED, 1, -1)], "overdraws"),
    ],
)
def test_the_ledger_books_no_posting_that_is_unbalanced_or_overdraws(entries, problem):
    with pytest.raises(BrokenPosting, match=problem):
        list(ledger.book({"ada": Purse(balance=10)}, Posting("key", tuple(entries)), 0))
