"""No repeat, delay, reordering or crash makes, loses or doubles a chip.

The runs are the same each time. SIMULATION_RUNS=200 makes that many fresh ones instead.
"""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, nullcontext
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from pisti_platform.bus.batch_consumer import BatchConsumer
from pisti_wallet.stakes import rules as stakes
from pisti_wallet.stakes import store as holds
from tests.servers import new_database
from tests.simulation.chips_club import HOLD_CHECK_SECONDS, PLAYERS, Club

pytestmark = pytest.mark.usefixtures("cheap_hashes")

FRESH_RUNS = int(os.environ.get("SIMULATION_RUNS", "0"))
DAY = 86_400
# A consumer, and a source that it hears.
LINKS = [
    ("wallet", "table"),
    ("accounts", "matchmaking"),
    ("wallet", "integrity"),
    ("wallet", "accounts"),
    ("wallet", "league"),
    ("matchmaking", "wallet"),
    ("matchmaking", "table"),
    ("matchmaking", "accounts"),
    ("table", "matchmaking"),
    ("table", "wallet"),
    ("accounts", "wallet"),
    ("league", "table"),
]

player = st.integers(0, PLAYERS - 1)
group = st.lists(player, min_size=1, unique=True)
few = st.lists(player, max_size=2, unique=True)
size = st.sampled_from([2, 4])
links = st.sets(st.sampled_from(LINKS), max_size=3)


class Chips(RuleBasedStateMachine):
    def __init__(self, new_url, seen):
        super().__init__()
        self.seen = seen
        self.club = None
        self.resources = ExitStack()
        self.data = Path(self.resources.enter_context(tempfile.TemporaryDirectory()))
        self.url = self.resources.enter_context(new_url())
        self.run = self.resources.enter_context(asyncio.Runner()).run

    def act(self, action):
        self.run(action)
        self.run(self.club.flow())

    @initialize(
        seed=st.integers(0, 2**32),
        delayed=links,
        numbers=group,
        size=size,
        is_refused=st.booleans(),
        is_unplayed=st.booleans(),
    )
    def open_the_club(self, seed, delayed, numbers, size, is_refused, is_unplayed):
        """Every run begins with a request for stakes, since hypothesis leaves some rules out.

        It always tries the simplest values, and those play a match and void it.
        """
        self.club = Club()
        self.run(self.club.open(self.data, self.url, Random(seed)))
        self.club.system.delayed = delayed
        if is_refused:
            self.tighten_a_limit_while_the_stakes_are_being_asked_for(numbers, size)
        if is_unplayed:
            self.queue(numbers, size)
        else:
            self.play_a_match(numbers, size, leavers=[], is_voided_at_once=True)

    @rule(delayed=links)
    def delay(self, delayed):
        self.club.system.delayed = delayed
        self.run(self.club.flow())

    @rule(numbers=group, size=size)
    def queue(self, numbers, size):
        self.act(self.club.queue(numbers, size))

    @rule(numbers=group)
    def leave(self, numbers):
        self.act(self.club.leave(numbers))

    @rule(numbers=group, size=size, leavers=few, is_voided_at_once=st.booleans())
    def play_a_match(self, numbers, size, leavers, is_voided_at_once):
        self.queue(numbers, size)
        self.run(self.club.play(leavers))
        self.act(self.club.void(0) if is_voided_at_once else self.club.flow())

    @rule(age=st.integers(0, 5))
    def void(self, age):
        self.act(self.club.void(age))

    @rule(number=player, digit=st.sampled_from("12"))
    def refund(self, number, digit):
        self.act(self.club.refund(number, table_id=digit * 26))

    @rule(number=player)
    def claim_the_bonus(self, number):
        self.act(self.club.claim_bonus(number))

    @rule(number=player, key=st.sampled_from("abc"), amount=st.sampled_from([1, 700]))
    def grant(self, number, key, amount):
        self.act(self.club.grant(number, key, amount))

    @rule(numbers=group, size=size)
    def tighten_a_limit_while_the_stakes_are_being_asked_for(self, numbers, size):
        self.run(self.club.queue(numbers, size))
        self.act(self.club.ask(numbers[0], "POST", "/v1/me/limit", amount=0))
        self.act(self.club.ask(numbers[0], "POST", "/v1/me/limit", amount=None))

    @rule(seconds=st.sampled_from([61, HOLD_CHECK_SECONDS, 5 * DAY]), is_restart=st.booleans())
    def stand_still(self, seconds, is_restart):
        """Long enough to give up a table, to check a hold, or to close the week and pay prizes."""
        system = self.club.system
        self.act(system.restart(down_seconds=seconds) if is_restart else system.jump(seconds))

    @rule()
    def audit(self):
        self.run(self.club.audit())

    @invariant()
    def every_chip_is_where_it_is_due(self):
        self.run(self.club.model.check(self.club.system, is_at_rest=False))

    def teardown(self):
        has_failed = sys.exception() is not None
        with self.resources:
            if not self.club:
                return
            self.resources.callback(lambda: self.run(self.club.close()))
            if not has_failed:
                self.run(self.club.come_to_rest())
                self.run(self.club.model.check(self.club.system, is_at_rest=True))
                self.run(self.club.audit())
                self.seen += self.run(self.club.count_what_happened())


def simulate(runs, new_url=nullcontext):
    seen = Counter()
    run_state_machine_as_test(
        lambda: Chips(new_url, seen),
        settings=settings(
            max_examples=FRESH_RUNS or runs,
            stateful_step_count=15,
            derandomize=not FRESH_RUNS,
            database=None,
            deadline=None,
            # A run takes seconds, so shrinking would take hours.
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(dict(seen))
    return seen


@pytest.mark.timeout(0 if FRESH_RUNS else 600)
def test_no_chip_is_made_lost_or_doubled(logged):
    seen = simulate(8)
    covered = ("settlements", "voidings", "refused stakes", "repeats", "crashes")
    assert all(seen[what] for what in covered), seen


@pytest.mark.cluster
@pytest.mark.timeout(0 if FRESH_RUNS else 600)
def test_no_chip_is_made_lost_or_doubled_on_postgres(postgres_server, logged):
    assert simulate(3, lambda: new_database(postgres_server))["settlements"]


def acknowledge_before_booking(monkeypatch):
    sound = BatchConsumer._handle

    async def handle(self, source, envelopes):
        if self.database.service not in ("wallet", "accounts"):
            await sound(self, source, envelopes)
            return
        fresh, _ = await self.database.write(self._claim, source, envelopes)
        batch = [self._decode(one) for one in fresh if one.type in self._batched]
        await self.database.write(self._batch_effect, batch)

    monkeypatch.setattr(BatchConsumer, "_handle", handle)


def ignore_a_voiding_that_comes_first(monkeypatch):
    void = holds.void

    def void_if_settled(transaction, voided, now_ms):
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(holds, "_book_endings", lambda *_: [])
            void(transaction, voided, now_ms)

    monkeypatch.setattr(holds, "void", void_if_settled)


def take_no_commission(monkeypatch):
    """The ledger still balances, and the audit shares the bug. Only the model can see it."""
    monkeypatch.setattr(stakes, "commission_on", lambda share, rate: 0)


def test_the_search_finds_a_planted_bug(monkeypatch, logged):
    acknowledge_before_booking(monkeypatch)
    with pytest.raises(AssertionError, match=r"chips differ|the audit of (wallet|accounts)"):
        simulate(30)


@pytest.mark.parametrize(
    ("plant", "is_voided"), [(ignore_a_voiding_that_comes_first, True), (take_no_commission, False)]
)
def test_a_run_that_meets_a_planted_bug_fails(plant, is_voided, monkeypatch, logged):
    plant(monkeypatch)
    run = Chips(nullcontext, Counter())
    run.open_the_club(0, {("wallet", "table")}, [0, 1], size=2, is_refused=False, is_unplayed=True)
    run.play_a_match([0, 1], size=2, leavers=[], is_voided_at_once=is_voided)
    with pytest.raises(AssertionError, match="chips differ"):
        run.teardown()
