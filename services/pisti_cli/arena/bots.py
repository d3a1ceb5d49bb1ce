"""The arena's contestants: a built-in level, or a program that speaks the line protocol."""

import json
import os
import select
import shlex
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final

from pisti_rules.cards import Card, CardError, card
from pisti_rules.views import View
from pisti_strategy.levels import Level
from pisti_strategy.players import choose

_LONGEST_ANSWER_BYTES: Final = 4096
_LONGEST_QUOTE: Final = 200
_SECONDS_TO_EXIT: Final = 1


class BotFailed(Exception):
    """The message names the bot and what it did."""


class Contestant:
    """A bot, with a count of the time that it takes over its choices."""

    def __init__(self, name: str, answer: Callable[[View], Card]) -> None:
        self.name = name
        self._answer = answer
        self._has_started = False
        self._choices, self._seconds = 0, 0.0

    def choose(self, view: View) -> Card:
        began = time.perf_counter()
        chosen = self._answer(view)
        # The first choice waits for the bot to load, and a last card is no choice.
        if self._has_started and len(view.hand) > 1:
            self._choices += 1
            self._seconds += time.perf_counter() - began
        self._has_started = True
        return chosen

    @property
    def ms_a_choice(self) -> float:
        return 1000 * self._seconds / max(self._choices, 1)


@contextmanager
def contestant(name: str, timeout_seconds: float) -> Iterator[Contestant]:
    """`name` is a level, or else a command line."""
    levels = {level.value: level for level in Level}
    if level := levels.get(name.strip().lower()):
        yield Contestant(level.value, lambda view: choose(view, level))
        return
    program = _Program(name, timeout_seconds)
    try:
        yield Contestant(name, program.answer)
    finally:
        program.stop()


class _Program:
    def __init__(self, command: str, timeout_seconds: float) -> None:
        self._command, self._timeout_seconds = command, timeout_seconds
        self._unread = b""
        try:
            if not (words := shlex.split(command)):
                raise ValueError("it is empty")
            # In a group of its own, so that its children end with it and Ctrl-C is ours alone.
            self._process = subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, process_group=0
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BotFailed(
                f"{command!r} is not a level ({', '.join(Level)}), and cannot be run: {cause}"
            ) from None
        assert self._process.stdin and self._process.stdout
        self._to, self._from = self._process.stdin, self._process.stdout

    def answer(self, view: View) -> Card:
        question = json.dumps(view.to_json())
        try:
            # A bot that has gone is found out by reading, which also gets its last words.
            with suppress(BrokenPipeError):
                self._to.write(question.encode() + b"\n")
            return self._held_card(self._read_line(), view)
        except BotFailed as fault:
            raise BotFailed(f"{self._command!r} {fault}. It was asked:\n{question}") from None

    def stop(self) -> None:
        self._to.close()
        self._from.close()
        self._exit_status()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _read_line(self) -> str:
        deadline = time.monotonic() + self._timeout_seconds
        while b"\n" not in self._unread and len(self._unread) < _LONGEST_ANSWER_BYTES:
            if not select.select([self._from], [], [], max(deadline - time.monotonic(), 0))[0]:
                raise BotFailed(
                    f"gave no answer in {self._timeout_seconds:g} s (does it flush each line?)"
                )
            if not (more := self._from.read(_LONGEST_ANSWER_BYTES)):
                status = self._exit_status()
                raise BotFailed(
                    "closed its output" if status is None else f"exited with status {status}"
                )
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").strip()

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode

    @staticmethod
    def _held_card(line: str, view: View) -> Card:
        try:
            chosen = card(line)
        except CardError:
            raise BotFailed(f"answered {line[:_LONGEST_QUOTE]!r}, which is not a card") from None
        if chosen not in view.hand:
            raise BotFailed(f"answered {chosen}, which it does not hold")
        return chosen
