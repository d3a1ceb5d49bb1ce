"""Calling the handlers of signals and observed events, for which nothing is promised."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import structlog
from google.protobuf.message import DecodeError, Message

log = structlog.get_logger()

M = TypeVar("M", bound=Message)


def hear(handler: Callable[[M], object], message: M) -> None:
    try:
        handler(message)
    except Exception as error:
        # No text and no traceback: a signal can hold a seat's cards, and an error may quote them.
        kind = message.DESCRIPTOR.full_name
        log.error("handler failed", message_type=kind, error_type=type(error).__name__)


class Observers:
    """Who observes which event, and who wants to know when some may have been missed."""

    def __init__(self) -> None:
        self._by_type: dict[str, tuple[type[Message], list[Callable[[Any], object]]]] = {}
        self._on_return: list[Callable[[], object]] = []

    def add(self, event: type[M], handler: Callable[[M], object]) -> None:
        self._by_type.setdefault(event.DESCRIPTOR.full_name, (event, []))[1].append(handler)

    def on_return(self, handler: Callable[[], object]) -> None:
        self._on_return.append(handler)

    def show(self, type_name: str, payload: bytes) -> None:
        if observed := self._by_type.get(type_name):
            kind, handlers = observed
            with suppress(DecodeError):
                event = kind.FromString(payload)
                for handler in handlers:
                    hear(handler, event)

    def tell_of_return(self) -> None:
        for handler in self._on_return:
            handler()
