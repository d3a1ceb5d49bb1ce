"""Simulated matches for the collusion benchmark, read as the service reads them."""

import pickle
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from pisti_integrity.collusion.rules.reader import choices_by_seat, read
from pisti_integrity.collusion.rules.readings import Sitting
from pisti_rules.hand import side_of
from pisti_rules.rulesets import RULE_SETS
from pisti_rules.seeded import SeededMatch
from tests.support import cheats
from tests.support.cheats import any_card, easy_play, hard_play, medium_play, sometimes

STAKE = 500
HONEST = ("hard", "medium", "easy", "noisy", "moody", "careless")
# Each of these gives a style for one match.
STYLES = {
    "hard": lambda _: hard_play,
    "medium": lambda _: medium_play,
    "easy": lambda _: easy_play,
    "noisy": lambda _: sometimes(0.15, any_card, medium_play),
    "moody": lambda random: sometimes(random.uniform(0, 0.3), any_card, medium_play),
    "careless": lambda _: sometimes(0.3, any_card, easy_play),
    "never takes": lambda _: cheats.never_takes,
    "any card": lambda _: any_card,
    "worst card 25%": lambda _: sometimes(0.25, cheats.worst_card, medium_play),
    "worst card 10%": lambda _: sometimes(0.1, cheats.worst_card, medium_play),
    "careless, worst card 25%": lambda _: sometimes(
        0.25, cheats.worst_card, sometimes(0.3, any_card, easy_play)
    ),
    "plays as easy": lambda _: easy_play,
    "loses late": lambda _: cheats.loses_late(medium_play),
    "throws 1 match in 3": lambda random: (
        cheats.never_takes if random.random() < 1 / 3 else medium_play
    ),
    "feeds": lambda _: cheats.feeds(medium_play),
    "feeds 25%": lambda _: sometimes(0.25, cheats.feeds(medium_play), medium_play),
    "easy shares": lambda _: cheats.easy_sharing,
    "medium shares": lambda _: cheats.medium_sharing,
    "hard shares": lambda _: cheats.hard_sharing,
    "noisy shares": lambda _: sometimes(0.15, any_card, cheats.medium_sharing),
    "shares 50%": lambda _: sometimes(0.5, cheats.medium_sharing, medium_play),
    "shares 25%": lambda _: sometimes(0.25, cheats.medium_sharing, medium_play),
    "signals jacks": lambda _: cheats.jack_signals,
}


class Pool(NamedTuple):
    """Matches between the same styles, by seat. Hard values the plays of the first `valued`."""

    styles: tuple[str, ...]
    matches: int
    valued: int


# A dumper's style, and how they play against everybody else.
DUMPERS = {
    "never takes": "medium",
    "any card": "medium",
    "worst card 25%": "medium",
    "worst card 10%": "medium",
    "careless, worst card 25%": "careless",
    "plays as easy": "hard",
    "loses late": "medium",
    "throws 1 match in 3": "medium",
    "feeds": "medium",
    "feeds 25%": "medium",
}
HONEST_TEKLI = [Pool(pair, 60, 2) for pair in combinations_with_replacement(HONEST, 2)]
DUMPING_TEKLI = [Pool((style, "medium"), 80, 2) for style in DUMPERS]
HONEST_ESLI = [
    Pool(("hard", "hard", "hard", "hard"), 60, 4),
    Pool(("hard", "medium", "easy", "medium"), 80, 4),
    Pool(("medium", "careless", "noisy", "moody"), 80, 4),
    Pool(("medium", "easy", "medium", "easy"), 460, 0),
    Pool(("noisy", "careless", "noisy", "careless"), 460, 0),
    Pool(("medium", "moody", "easy", "careless"), 460, 0),
]
DUMPING_ESLI = [
    Pool((style, "medium", "medium", "medium"), 60, 2)
    for style in ("never takes", "worst card 25%", "feeds")
]
SHARING = [
    Pool(("easy shares", "medium", "easy shares", "medium"), 120, 0),
    Pool(("medium shares", "medium", "medium shares", "medium"), 120, 0),
    Pool(("hard shares", "medium", "hard shares", "medium"), 80, 0),
    Pool(("noisy shares", "medium", "noisy shares", "medium"), 120, 0),
    Pool(("medium shares", "medium", "medium", "medium"), 120, 0),
    Pool(("shares 50%", "medium", "shares 50%", "medium"), 120, 0),
    Pool(("shares 25%", "medium", "shares 25%", "medium"), 120, 0),
    Pool(("signals jacks", "medium", "signals jacks", "medium"), 120, 0),
]
POOLS = [*HONEST_ESLI, *SHARING, *HONEST_TEKLI, *DUMPING_TEKLI, *DUMPING_ESLI]


def simulate(pool, seed, scale, cache=None):
    """Each match as its sittings, by seat."""
    name = f"{seed} {scale} {pool.matches} {pool.valued} {' - '.join(pool.styles)}"
    if cache and (cache / name).exists():
        return pickle.loads((cache / name).read_bytes())
    random = Random(name)
    matches = [_match(pool, random) for _ in range(round(pool.matches * scale))]
    if cache:
        cache.mkdir(parents=True, exist_ok=True)
        (cache / name).write_bytes(pickle.dumps(matches))
    return matches


def _match(pool, random):
    players, rules = len(pool.styles), random.choice(list(RULE_SETS.values()))
    game = SeededMatch(rules, players, 101, random.randbytes(32))
    hands = cheats.play_match(game, [STYLES[style](random) for style in pool.styles], random)
    table_id = random.randbytes(8).hex()
    return [
        Sitting(
            account_id=f"seat {seat}",
            table_id=table_id,
            ended_at_ms=0,
            players=players,
            seat=seat,
            won=side_of(seat) == game.match.winner,
            stake=STAKE,
            reading=read(choices, cheats.values_of if seat < pool.valued else None),
        )
        for seat, choices in enumerate(choices_by_seat(rules, players, 101, hands))
    ]
