"""Keeps a practice that was left days ago from holding up a knock-out."""

from contextlib import suppress

from pisti_contracts.matchmaking_pb2 import TournamentMatchAnswered
from pisti_contracts.platform_pb2 import Envelope
from pisti_matchmaking.formation.seating import Seating
from pisti_platform.refusals import Refusal
from pisti_platform.storage.database import Database
from pisti_platform.tasks import Tasks


def end_for_knockouts(database: Database, seating: Seating, tasks: Tasks) -> None:
    """Looks at whoever an answer calls busy. Only their table knows whether they are there."""

    async def make_way(account_id: str) -> None:
        with suppress(Refusal):  # The league asks again.
            await seating.claim_in_the_way(account_id, keep_practice=False)

    def committed(events: list[Envelope]) -> None:
        for event in events:
            if event.type == TournamentMatchAnswered.DESCRIPTOR.full_name:
                answer = TournamentMatchAnswered.FromString(event.payload)
                for account_id in answer.busy_account_ids:
                    tasks.spawn(make_way(account_id))

    database.on_emit(committed)
