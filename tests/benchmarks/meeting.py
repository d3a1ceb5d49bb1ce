"""How often people meet, for 10, 50 and 500 online: python -m tests.benchmarks.meeting

The pairing is the service's own, with its default settings. How people behave is assumed, and
docs/meeting.md lists the assumptions. The clock is simulated, so every run gives the same figures.
"""

import heapq
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from pisti_matchmaking.queue.rules.any_rules import linked, pair_across
from pisti_matchmaking.queue.rules.pairing import Pool, Ticket
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_rules.rulesets import RULE_SETS

CROWDS = (10, 50, 500)
# So that each crowd plays about as many matches.
PERSON_HOURS = 1000
SETTINGS = MatchmakingSettings.model_construct()

SWEEP_MS = 500
WARM_UP_MS = 1_800_000
MATCH_MS = (420_000, 780_000)
MEAN_REST_MS = 90_000
# From a change in a queue to the tap of somebody who has seen it.
LOBBY_LAG_MS = 3000
SIZES = {2: 70, 4: 30}
RULES = {"classic": 60, "cafe": 20, "partnership": 20}
LOUNGES = {
    "": 75,
    "kahvehane": 15,
    "kapalicarsi": 5,
    "saray_bahcesi": 3,
    "has_oda": 1,
    "divan_i_humayun": 1,
}


@dataclass(frozen=True)
class Habits:
    people_only: float = 0.15
    mean_patience_ms: int = 60_000
    # Of those who want Quick Play, and see somebody waiting.
    joins_from_lobby: float = 0
    # Of those who wait for people in Quick Play.
    any_rules: float = 0
    # Of those who want Quick Play, and see nobody waiting.
    waits_first: float = 0


BEFORE = Habits()
WITH_LOBBY = replace(BEFORE, joins_from_lobby=0.5)
WITH_PRACTICE = replace(WITH_LOBBY, mean_patience_ms=300_000)
WITH_ANY_RULES = replace(WITH_PRACTICE, any_rules=0.5)
AFTER = replace(WITH_ANY_RULES, waits_first=1 / 3)
STEPS = {
    "Before": BEFORE,
    "With one tap to join": WITH_LOBBY,
    "And practice while waiting": WITH_PRACTICE,
    "And any rule set": WITH_ANY_RULES,
    "And **Wait for people**, which is today": AFTER,
    "Today, if each is used half as much": Habits(0.15, 180_000, 0.25, 0.25, 1 / 6),
    "Today, if all wait or join": replace(AFTER, joins_from_lobby=1, waits_first=1),
}


@dataclass
class Tally:
    matches: int = 0
    # Matches with at least two people, and the people in them.
    meetings: int = 0
    people_met: int = 0
    seated: int = 0
    waited_ms: int = 0
    gave_up: int = 0

    @property
    def share(self):
        return self.meetings / self.matches


class CoffeeHouse:
    """Everybody rests, queues and plays, over and over."""

    def __init__(self, people, habits, seed):
        self.habits, self.chance = habits, Random(seed)
        self.tally = Tally()
        # By account id: the pool, the ticket, and when its holder gives up.
        self.queued = {}
        self.lobbies = deque([{}], maxlen=LOBBY_LAG_MS // SWEEP_MS)
        self.ids = map(str, count())
        self.returns_ms = sorted(self.chance.randrange(MATCH_MS[1]) for _ in range(people))

    def run(self, hours):
        for now_ms in range(0, WARM_UP_MS + round(hours * 3_600_000), SWEEP_MS):
            if now_ms == WARM_UP_MS:
                self.tally = Tally()
            while self.returns_ms and self.returns_ms[0] <= now_ms:
                heapq.heappop(self.returns_ms)
                self.queue(now_ms)
            self.lobbies.append(self.sweep(now_ms) if self.queued else {})
        return self.tally

    def queue(self, now_ms):
        habits, chance = self.habits, self.chance
        pool = Pool(*(self.draw(weights) for weights in (SIZES, RULES, LOUNGES)))
        people_only = chance.random() < habits.people_only
        shown = {one: some for one, some in self.lobbies[0].items() if not one.lounge}
        joins = not pool.lounge and shown and chance.random() < habits.joins_from_lobby
        if joins:
            pool = min(shown, key=lambda one: one.players - len(shown[one]))
            # As our client does, so that the newcomer is not taken off to bots without them.
            people_only |= all(ticket.people_only for ticket in shown[pool])
        waits = people_only or not RULE_SETS[pool.rules].bots_fill_online_seats
        any_rules = waits and not (pool.lounge or joins) and chance.random() < habits.any_rules
        if not (pool.lounge or shown) and chance.random() < habits.waits_first:
            waits = people_only = any_rules = True
        ticket = Ticket(chance.gauss(25, 5), now_ms, next(self.ids), people_only, any_rules)
        patience_ms = chance.expovariate(1 / habits.mean_patience_ms) if waits else float("inf")
        self.queued[ticket.account_id] = (pool, ticket, now_ms + patience_ms)

    def sweep(self, now_ms):
        """Gives who waited, for the lobby to show."""
        waiting = defaultdict(list)
        for account_id, (pool, ticket, gives_up_ms) in list(self.queued.items()):
            if now_ms < gives_up_ms:
                waiting[pool].append(ticket)
            else:
                self.tally.gave_up += 1
                self.leave_queue(account_id, now_ms)
        for pools in linked(waiting):
            together = {pool: waiting[pool] for pool in pools}
            for group in pair_across(together, now_ms, SETTINGS, {}):
                self.play(group.tickets, now_ms)
        return {
            pool: left
            for pool, tickets in waiting.items()
            if (left := [one for one in tickets if one.account_id in self.queued])
        }

    def play(self, tickets, now_ms):
        tally, ends_ms = self.tally, now_ms + self.chance.randint(*MATCH_MS)
        tally.matches += 1
        tally.seated += len(tickets)
        if len(tickets) > 1:
            tally.meetings += 1
            tally.people_met += len(tickets)
        for ticket in tickets:
            tally.waited_ms += now_ms - ticket.since_ms
            self.leave_queue(ticket.account_id, ends_ms)

    def leave_queue(self, account_id, free_at_ms):
        del self.queued[account_id]
        heapq.heappush(self.returns_ms, free_at_ms + self.chance.expovariate(1 / MEAN_REST_MS))

    def draw(self, weights):
        return self.chance.choices(list(weights), list(weights.values()))[0]


def simulate(people, habits, person_hours=PERSON_HOURS):
    return CoffeeHouse(people, habits, seed=1).run(person_hours / people)


def main():
    tallies = {
        step: [simulate(people, habits) for people in CROWDS] for step, habits in STEPS.items()
    }
    for title, show in {
        "Matches in which people meet": lambda one: f"{one.share:.0%}",
        "Matches with people, a person and hour": lambda one: (
            f"{one.people_met / PERSON_HOURS:.1f}"
        ),
        "Mean wait for a table": lambda one: f"{one.waited_ms / one.seated / 1000:.0f} s",
        "Tickets given up": lambda one: f"{one.gave_up / (one.gave_up + one.seated):.0%}",
    }.items():
        print(f"| {title} |", *(f"{people} online |" for people in CROWDS))
        print("|---" * (1 + len(CROWDS)) + "|")
        for step, row in tallies.items():
            print(f"| {step} |", *(f"{show(one)} |" for one in row))
        print()


if __name__ == "__main__":
    main()
