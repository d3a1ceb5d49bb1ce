"""All that the services keep of one player, as one JSON download."""

from collections.abc import AsyncIterator, Iterable
from functools import partial
from typing import Final

import orjson
from aiohttp import web
from google.protobuf.message import Message

from pisti_contracts import (
    chat_pb2,
    disputes_pb2,
    inbox_pb2,
    league_pb2,
    privacy_pb2,
    push_pb2,
    shares_pb2,
    staff_pb2,
    support_pb2,
    tournaments_pb2,
    wallet_pb2,
)
from pisti_contracts.interfaces import (
    ChatService,
    DisputeService,
    LeagueService,
    PrivacyService,
    PushService,
    ShareService,
    SupportService,
    TournamentService,
    WalletService,
)
from pisti_gateway.http import answers
from pisti_gateway.http.routing import Call, Routes
from pisti_gateway.routes.player import challenges, friends, notices
from pisti_gateway.routes.player.export_shape import Export
from pisti_platform.calendar import day_of
from pisti_platform.messages import message_json
from pisti_platform.paging import every_page

routes = Routes("Privacy")

FORMAT: Final = "pisti-export/1"

_STATEMENT_PAGE: Final = 200
_LEAGUE_PAGE: Final = 100
_NOTICES_PAGE: Final = 100

Pages = AsyncIterator[Iterable[Message]]


@routes.add("GET /v1/me/export", answer=Export, is_long=True, allow_banned=True)
async def export_data(call: Call) -> web.Response:
    """Download all of the caller's data. If a service is down there is no download at all.

    A player may ask 10 times, and then once every 30 s.
    """
    backend, me = call.backend, call.account_id
    # It reads a whole history, so it is rationed as strictly as guesses at a password.
    backend.limits.guesses.take(f"export {me}")
    now_ms, league = backend.clock.now_ms(), backend.client(LeagueService)
    own = await backend.client(PrivacyService).export_account(
        privacy_pb2.ExportAccountRequest(account_id=me)
    )
    wallet = backend.client(WalletService)
    document = {
        "format": FORMAT,
        "exported_at_ms": now_ms,
        **message_json(own),
        "other_games": await _joined(_reports(call)),
        "wallet": await wallet.get_balance(wallet_pb2.GetBalanceRequest(account_id=me)),
        "statement": await _joined(_statement(call)),
        "standing": (
            await league.get_standing(league_pb2.GetStandingRequest(account_id=me))
        ).standing,
        "league": (await league.get_week(league_pb2.GetWeekRequest(account_id=me))).week,
        "matches": await _joined(_matches(call)),
        "tournaments": await _joined(_tournaments(call, "mine")),
        "tournament_invitations": await _joined(_tournaments(call, "invited")),
        "shares": await _joined(_shares(call)),
        "chat": await _joined(_chat(call)),
        "push_subscriptions": await _push_subscriptions(call),
        "blocks": await _blocks(call),
        "conduct": await backend.client(ChatService).get_conduct(
            chat_pb2.GetConductRequest(account_id=me)
        ),
        "disputes": await _joined(_disputes(call)),
        "support_requests": await _joined(_support_requests(call)),
        "notices": await _joined(_notices(call)),
        "friends": await friends.list_friends(call),
        "invitations": (await friends.list_invitations(call)).invitations,
        "sent_invitations": await friends.list_sent_invitations(call),
        "challenges": await challenges.read_challenges(call, with_ended=True),
    }
    return web.Response(
        body=answers.encode(document),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="pisti-{day_of(now_ms)}.json"'},
    )


async def _joined(pages: Pages) -> list[orjson.Fragment]:
    """Encodes page by page, so that a long history never holds up the event loop."""
    return [orjson.Fragment(answers.encode(item)) async for page in pages for item in page]


def _reports(call: Call) -> Pages:
    pages = every_page(
        privacy_pb2.StoredReport(),
        lambda after: call.backend.client(PrivacyService).list_reports(
            privacy_pb2.ListReportsRequest(account_id=call.account_id, after=after)
        ),
        lambda page: page.reports[-1] if page.reports else None,
    )
    return (page.reports async for page in pages)


def _statement(call: Call) -> Pages:
    pages = every_page(
        0,
        lambda before: call.backend.client(WalletService).get_statement(
            wallet_pb2.GetStatementRequest(
                account_id=call.account_id, before=before, limit=_STATEMENT_PAGE
            )
        ),
        lambda page: page.next_before,
    )
    return (page.lines async for page in pages)


def _matches(call: Call) -> Pages:
    pages = every_page(
        "",
        lambda cursor: call.backend.client(LeagueService).list_matches(
            league_pb2.ListMatchesRequest(account_id=call.account_id, paging=_league_page(cursor))
        ),
        lambda page: page.history.next,
    )
    return (page.history.matches async for page in pages)


def _tournaments(call: Call, show: str) -> Pages:
    pages = every_page(
        "",
        lambda cursor: call.backend.client(TournamentService).list_tournaments(
            tournaments_pb2.ListTournamentsRequest(
                account_id=call.account_id, show=show, paging=_league_page(cursor)
            )
        ),
        lambda page: page.list.next,
    )
    return (page.list.tournaments async for page in pages)


def _league_page(cursor: str) -> league_pb2.Paging:
    return league_pb2.Paging(cursor=cursor, limit=_LEAGUE_PAGE)


def _shares(call: Call) -> Pages:
    pages = every_page(
        "",
        lambda cursor: call.backend.client(ShareService).list_shares(
            shares_pb2.ListSharesRequest(account_id=call.account_id, cursor=cursor)
        ),
        lambda page: page.next,
    )
    return (page.shares async for page in pages)


def _chat(call: Call) -> Pages:
    pages = every_page(
        "",
        lambda token: call.backend.client(ChatService).list_own_messages(
            chat_pb2.ListOwnMessagesRequest(account_id=call.account_id, page_token=token)
        ),
        lambda page: page.next_page_token,
    )
    return (page.messages async for page in pages)


def _disputes(call: Call) -> Pages:
    pages = every_page(
        "",
        lambda cursor: call.backend.client(DisputeService).list_own_disputes(
            disputes_pb2.ListOwnDisputesRequest(
                account_id=call.account_id, page=staff_pb2.Page(cursor=cursor)
            )
        ),
        lambda page: page.next,
    )
    return (page.disputes async for page in pages)


def _support_requests(call: Call) -> Pages:
    pages = every_page(
        "",
        lambda cursor: call.backend.client(SupportService).list_own_support_requests(
            support_pb2.ListOwnSupportRequestsRequest(
                account_id=call.account_id, page=staff_pb2.Page(cursor=cursor)
            )
        ),
        lambda page: page.next,
    )
    return (page.requests async for page in pages)


def _notices(call: Call) -> Pages:
    request = partial(inbox_pb2.ListNoticesRequest, account_id=call.account_id, limit=_NOTICES_PAGE)
    pages = every_page(
        "",
        lambda cursor: notices.named_notices(call.backend, request(cursor=cursor)),
        lambda page: page.next,
    )
    return (page.notices async for page in pages)


async def _push_subscriptions(call: Call) -> list[push_pb2.PushSubscription]:
    request = push_pb2.ListSubscriptionsRequest(account_id=call.account_id)
    return list((await call.backend.client(PushService).list_subscriptions(request)).subscriptions)


async def _blocks(call: Call) -> list[dict[str, object]]:
    """By name alone: an id is never shown to another player, and would tell a person from a bot."""
    request = chat_pb2.ListBlocksRequest(account_id=call.account_id)
    blocks = (await call.backend.client(ChatService).list_blocks(request)).blocks
    names = await call.backend.names.of([block.blocked_account_id for block in blocks])
    return [
        {"name": block.bot_name or name, "at_ms": block.at_ms}
        for block, name in zip(blocks, names, strict=True)
    ]
