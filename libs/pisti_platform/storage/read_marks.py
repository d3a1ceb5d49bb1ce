"""Marks for the reads that are made most often. They change what a read costs, and nothing else."""

from collections.abc import Callable
from typing import TypeVar

Work = TypeVar("Work", bound=Callable[..., object])


def one_statement(work: Work) -> Work:
    """It is its own snapshot. On PostgreSQL that saves two round trips of three."""
    vars(work)["one_statement"] = True
    return work


def few_rows(work: Work) -> Work:
    """It finds them by key. On SQLite it runs on the event loop, as a thread would cost more."""
    vars(work)["few_rows"] = True
    return work


def is_one_statement(work: object) -> bool:
    return hasattr(work, "one_statement")


def has_few_rows(work: object) -> bool:
    return hasattr(work, "few_rows")


def copy(work: object, unit: object) -> None:
    vars(unit).update(getattr(work, "__dict__", {}))
