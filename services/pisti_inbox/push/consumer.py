"""The events that make a push, call one off, or end a subscription. Nothing is sent from here."""

from collections.abc import Sequence
from typing import Final

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.challenges_pb2 import ChallengeChanged
from pisti_contracts.matchmaking_pb2 import InvitationEnded, InvitationSent, WhereaboutsChanged
from pisti_contracts.platform_pb2 import Envelope
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.tournaments_pb2 import TournamentCalled, TournamentEntryChanged
from pisti_inbox.push import pending, store
from pisti_inbox.push.rules import occasions
from pisti_inbox.push.sender import Sender
from pisti_inbox.schema import pushes
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.pacing import SOON
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

NAME: Final = "inbox.push"
_MOVED: Final = WhereaboutsChanged.DESCRIPTOR.full_name


class _Pushing(Consumer):
    def __init__(self, name: str, database: Database, clock: Clock, sender: Sender | None) -> None:
        """With no sender push is off, and subscriptions only end."""
        super().__init__(name, database, clock)
        self._sender = sender
        # It only spares the sender a look, so it does no harm if a transaction is undone.
        self._added = 0

    async def deliver(self, source: str, envelopes: Sequence[Envelope]) -> None:
        added_before = self._added
        await super().deliver(source, envelopes)
        if self._sender and self._added != added_before:
            self._sender.wake()

    def _add(self, transaction: Transaction, push: occasions.Push | None) -> None:
        if push and self._sender:
            self._added += pending.add(transaction, push, self._clock.now_ms())


class NewerPushConsumer(_Pushing):
    """For the events that an inbox of the last release skips."""

    def __init__(self, database: Database, clock: Clock, sender: Sender | None) -> None:
        super().__init__(f"{NAME}.newer", database, clock, sender)
        self.on(ChallengeChanged, self._challenge_changed)

    def _challenge_changed(self, transaction: Transaction, event: ChallengeChanged) -> None:
        if event.is_sender:
            return
        if event.status == "waiting":
            self._add(transaction, occasions.of_challenge(event))
        else:
            same = pushes.c.subject == occasions.challenge_subject(event)
            pending.call_off(transaction, event.account_id, event.at_ms, same)


class PushConsumer(_Pushing):
    def __init__(self, database: Database, clock: Clock, sender: Sender | None) -> None:
        super().__init__(NAME, database, clock, sender)
        self.on(TournamentCalled, self._called)
        self.on(TournamentEntryChanged, self._entry_changed)
        self.on(InvitationSent, self._invited)
        self.on(InvitationEnded, _invitation_ended)
        self.on(WhereaboutsChanged, self._moved)
        self.on(SessionEnded, self._session_ended)
        self.on(BanBegan, self._banned)
        self.on(BanEnded, lambda transaction, ban: store.lift_ban(transaction, ban.account_id))
        self.on(AccountDeleted, lambda transaction, gone: store.erase(transaction, gone.account_id))
        self.let_wait(SOON, "matchmaking")

    def _have_effects(self, transaction: Transaction, envelopes: Sequence[Envelope]) -> None:
        """Every match moves its players several times. One look passes those with no device."""
        movers = [
            WhereaboutsChanged.FromString(one.payload).account_id if one.type == _MOVED else None
            for one in envelopes
        ]
        reached = pending.with_devices(transaction, set(filter(None, movers)))
        pairs = zip(envelopes, movers, strict=True)
        of_use = [one for one, mover in pairs if mover is None or mover in reached]
        super()._have_effects(transaction, of_use)

    def _called(self, transaction: Transaction, event: TournamentCalled) -> None:
        if event.over or event.table_id:
            waiting = pushes.c.subject == occasions.call_subject(event)
            pending.call_off(transaction, event.account_id, event.at_ms, waiting)
        self._add(transaction, occasions.of_call(event))

    def _entry_changed(self, transaction: Transaction, event: TournamentEntryChanged) -> None:
        if occasions.ends_check_in(event):
            reminder = pushes.c.subject == occasions.check_in_subject(event)
            pending.call_off(transaction, event.account_id, event.at_ms, reminder)
        self._add(transaction, occasions.of_entry(event))

    def _invited(self, transaction: Transaction, event: InvitationSent) -> None:
        self._add(transaction, occasions.of_invitation(event))

    def _moved(self, transaction: Transaction, event: WhereaboutsChanged) -> None:
        elsewhere = pushes.c.subject != occasions.table_subject(event)
        tables = pushes.c.kind.in_(("table", "tournament_table"))
        pending.call_off(transaction, event.account_id, event.at_ms, tables, elsewhere)
        self._add(transaction, occasions.of_whereabouts(event))

    def _session_ended(self, transaction: Transaction, event: SessionEnded) -> None:
        store.end_session(transaction, event.session_id, event.at_ms, self._clock.now_ms())

    def _banned(self, transaction: Transaction, event: BanBegan) -> None:
        store.ban(transaction, event.account_id, event.at_ms, self._clock.now_ms())


def _invitation_ended(transaction: Transaction, event: InvitationEnded) -> None:
    same = pushes.c.tag == occasions.invitation_tag(event.code)
    sender = pushes.c.sender_id == event.sender_id
    pending.call_off(transaction, event.recipient_id, event.at_ms, same, sender)
