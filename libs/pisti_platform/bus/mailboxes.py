"""Mailboxes, by which a signal reaches the process that needs it and few others.

Each process of a cluster draws a mailbox when it starts. A mailbox is one partition of a topic that
lies beside the signal's own. Processes that drew the same one hear each other's signals, and ignore
them. So nobody has to hand mailboxes out, or take them back.
"""

from typing import Final

# Also what a message holds whose sender named no mailbox, as an earlier release does.
EVERYONE: Final = 0
# Senders and listeners of two releases must agree on it.
MAILBOXES: Final = range(1, 33)


def mailbox_topic(topic: str) -> str:
    return f"{topic}-routed"


def mailbox_partition(mailbox: int) -> int:
    return MAILBOXES.index(mailbox)
