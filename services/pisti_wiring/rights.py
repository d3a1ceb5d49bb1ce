"""Which calls each of our services may make. A call is named `WalletService/Grant`."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Final

from pisti_platform.rpc.callers import Caller

# By service, the services that it calls. The network policies of k8s/ say the same, and
# docs/architecture.md gives the reason for each.
CALLS: Final[dict[str, tuple[str, ...]]] = {
    "accounts": (),
    "wallet": ("accounts",),
    "bots": (),
    "table": (),
    "matchmaking": ("accounts", "wallet", "table"),
    "league": ("accounts",),
    "chat": ("accounts", "table"),
    "integrity": ("accounts", "wallet", "table", "matchmaking", "league", "chat", "inbox"),
    "inbox": (),
    "gateway": (
        "accounts",
        "wallet",
        "bots",
        "table",
        "matchmaking",
        "league",
        "chat",
        "integrity",
        "inbox",
    ),
}

# Replicas of the first release still make these during a rolling upgrade. A consumer of theirs that
# was refused would set its event aside.
RETIRED_CALLS: Final[dict[str, tuple[str, ...]]] = {
    "accounts": ("WalletService/GetBalance", "ChatService/ListBlocks"),
    "wallet": ("TableLinkService/*", "TableService/Open", "TableService/GetSeating"),
    "table": ("TableLinkService/*", "TableService/Open"),
    "league": ("MatchmakingService/SeatTournamentMatch",),
}

# Only the integrity service makes these, as it checks the role and keeps the audit trail.
STAFF_CALLS: Final = (
    "AccountAdminService/*",
    "AnnouncementService/Announce",
    "AnnouncementService/ListAnnouncements",
    "AnnouncementService/WithdrawAnnouncement",
    "ChatReviewService/*",
    "InviteService/*",
    "InviteeAdminService/*",
    "LeagueService/GetTableEffects",
    "MaintenanceService/BeginMaintenance",
    "MaintenanceService/EndMaintenance",
    "MaintenanceService/GetMaintenanceStatus",
    "MatchLogService/*",
    "MembershipService/SetVip",
    "PlayerListService/*",
    "RecoveryAdminService/*",
    "StaffMessageService/SendStaffMessage",
    "NamesService/ImposeName",
    "TournamentService/CancelTournament",
    "TournamentService/CreateTournament",
    "WalletService/GetTableLedger",
    "WalletService/Grant",
    "WalletService/ReverseGrant",
)
# None of our services makes these. An outside caller can be given any call.
OUTSIDE_CALLS: Final = (
    "MembershipService/ReportXp",
    "ProtectionService/ReportSpending",
    "ProtectionService/SetOperatorLimit",
)


def matches(call: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(call, pattern) for pattern in patterns)


def may_call(caller: Caller, provider: str, call: str) -> bool:
    if caller.name not in CALLS:
        return matches(call, caller.calls)
    if matches(call, RETIRED_CALLS.get(caller.name, ())):
        return True
    barred = OUTSIDE_CALLS if caller.name == "integrity" else OUTSIDE_CALLS + STAFF_CALLS
    return provider in CALLS[caller.name] and not matches(call, barred)
