"""What the `pisti` command may use of this service."""

from pisti_league.tournaments.rules.terms import read_prizes

__all__ = ["read_prizes"]
