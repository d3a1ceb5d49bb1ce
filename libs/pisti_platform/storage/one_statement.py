"""A read of one statement is its own snapshot, so on PostgreSQL it needs no transaction."""

from collections.abc import Callable
from typing import TypeVar

Work = TypeVar("Work", bound=Callable[..., object])


def one_statement(work: Work) -> Work:
    vars(work)["is_one_statement"] = True
    return work


def is_one_statement(work: object) -> bool:
    return hasattr(work, "is_one_statement")
