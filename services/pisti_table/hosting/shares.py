"""Which leases a replica should take and give up, so that all come to hold an even share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Lease(NamedTuple):
    lease: int
    shard: int
    owner: str | None
    epoch: int


class Move(NamedTuple):
    """The leases change hands together, or not at all."""

    leases: Sequence[Lease]
    owner: str | None


def moves(
    leases: Sequence[Lease],
    held: Mapping[int, int],
    address: str,
    alive: Sequence[str],
    *,
    whole_shards: bool,
) -> list[Move]:
    """`leases` are those of one database, by shard. `held` gives this replica's epochs."""
    lots: defaultdict[int, list[Lease]] = defaultdict(list)
    for one in leases:
        lots[one.shard if whole_shards else one.lease].append(one)

    def is_held(one: Lease) -> bool:
        return held.get(one.lease) == one.epoch

    # Dealt round by number, so that the shares of all databases together are even too.
    place = alive.index(address)
    share = sum(number % len(alive) == place for number in lots)
    kept = set([number for number, lot in lots.items() if all(map(is_held, lot))][:share])
    room = share - len(kept)
    made = []
    for number, lot in lots.items():
        if number in kept:
            continue
        # One under our address that we do not hold was an earlier process's, or lapsed with us.
        if room and all(one.owner == address or one.owner not in alive for one in lot):
            made.append(Move([one for one in lot if not is_held(one)], address))
            room -= 1
        elif ours := [one for one in lot if one.owner == address]:
            made.append(Move(ours, None))
    return made
