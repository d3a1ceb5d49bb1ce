"""A player's download of their own data, for the OpenAPI document."""

from typing import Literal

from pisti_contracts import (
    chat_pb2,
    disputes_pb2,
    inbox_pb2,
    league_pb2,
    privacy_pb2,
    push_pb2,
    shares_pb2,
    support_pb2,
    tournaments_pb2,
    wallet_pb2,
)
from pisti_gateway.http.schemas import Shape
from pisti_gateway.routes.player.challenges import Challenges
from pisti_gateway.routes.player.friends import Friends, Invitation, SentInvitation


class ExportedBlock(Shape):
    name: str | None
    at_ms: int


class Export(Shape):
    extends = privacy_pb2.ExportAccountResponse
    format: Literal["pisti-export/1"]
    exported_at_ms: int
    other_games: list[privacy_pb2.StoredReport]
    wallet: wallet_pb2.GetBalanceResponse
    statement: list[wallet_pb2.Line]
    standing: league_pb2.Standing
    league: league_pb2.LeagueWeek
    matches: list[league_pb2.PastMatch]
    tournaments: list[tournaments_pb2.Tournament]
    tournament_invitations: list[tournaments_pb2.Tournament]
    shares: list[shares_pb2.Share]
    chat: list[chat_pb2.StoredMessage]
    push_subscriptions: list[push_pb2.PushSubscription]
    blocks: list[ExportedBlock]
    conduct: chat_pb2.GetConductResponse
    disputes: list[disputes_pb2.Dispute]
    support_requests: list[support_pb2.SupportRequest]
    notices: list[inbox_pb2.Notice]
    friends: Friends
    invitations: list[Invitation]
    sent_invitations: list[SentInvitation]
    challenges: Challenges
