"""Turns what an admin filters the trail by into what the database can look for."""

from pisti_contracts.chat_review_pb2 import ListAccountReviewsRequest
from pisti_contracts.interfaces import ChatReviewService
from pisti_contracts.staff_pb2 import TrailFilter
from pisti_integrity.players import Players
from pisti_integrity.staff import trail_by_player
from pisti_integrity.texts import identifier
from pisti_integrity.time_limits import EXTRA_SECONDS, Patience
from pisti_platform.ids import is_id
from pisti_platform.paging import every_page
from pisti_platform.refusals import NotFound
from pisti_platform.runtime import Runtime
from pisti_platform.storage.database import Database


class TrailSearch:
    def __init__(self, runtime: Runtime, database: Database, players: Players) -> None:
        self._database = database
        self._players = players
        self._chat = runtime.client(ChatReviewService)
        self._patience = Patience(runtime.clock, "chat")

    async def resolved(self, wanted: TrailFilter, *, is_first_page: bool) -> TrailFilter:
        """With the player by id."""
        found = TrailFilter(
            staff=identifier(wanted.staff),
            action=identifier(wanted.action),
            subject=identifier(wanted.subject),
            player=await self._account_id(wanted.player) if wanted.player.strip() else "",
        )
        if is_first_page:
            for account_id in filter(is_id, {found.player, found.subject}):
                await self._learn_reviews(account_id)
        return found

    async def _account_id(self, name_or_id: str) -> str:
        word = identifier(name_or_id)
        player = await self._players.find(name_or_id, word if is_id(word) else "")
        if not player.account_id:
            raise NotFound("account_not_found", "No player has that name or id.")
        return player.account_id

    async def _learn_reviews(self, account_id: str) -> None:
        """The last release did not note whom a decided review was about, but chat may know."""
        decided = await self._patience.if_up(self._decided_reviews(account_id), EXTRA_SECONDS)
        if decided:
            await self._database.write(
                trail_by_player.remember, account_id, "decide_review", decided
            )

    async def _decided_reviews(self, account_id: str) -> list[str]:
        pages = every_page(
            "",
            lambda token: self._chat.list_account_reviews(
                ListAccountReviewsRequest(account_id=account_id, page_token=token)
            ),
            lambda page: page.next_page_token,
        )
        return [one.review_id async for page in pages for one in page.reviews if one.decision]
