"""The first event of a table: its seeds and its bots' names are drawn here, once."""

from random import Random
from typing import Final

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_moderation.nicknames import nickname
from pisti_platform.ids import is_id
from pisti_platform.refusals import invalid_field
from pisti_rules.deal import SERVER_SEED_BYTES
from pisti_table.settings import TableSettings
from pisti_table_link.options import check_options

_CLIENT_SEED_BYTES: Final = 16
# Here the players asked for the bots, so there is nothing to hide.
_CHOSEN_BOTS: Final = (pb.MODE_PRACTICE, pb.MODE_PRIVATE)


def opening(spec: pb.TableSpec, settings: TableSettings, random: Random, now_ms: int) -> ev.Opened:
    check_spec(spec)
    marked = settings.mark_bots or spec.mode in _CHOSEN_BOTS
    is_bot = [not seat.account_id for seat in spec.seats]
    timing = settings.timing()
    return ev.Opened(
        spec=spec,
        server_seed=random.randbytes(SERVER_SEED_BYTES),
        timing=timing,
        bot_seeds=[random.randbytes(_CLIENT_SEED_BYTES).hex() if bot else "" for bot in is_bot],
        bot_names=[nickname(random) if bot and not marked else "" for bot in is_bot],
        deadline_ms=now_ms + timing.seed_ms,
        may_name_players=True,
    )


def check_spec(spec: pb.TableSpec) -> None:
    check_options(len(spec.seats), spec.rules, spec.target, spec.bot_level)
    people = [seat.account_id for seat in spec.seats if seat.account_id]
    if not is_id(spec.table_id):
        raise invalid_field("table_id", "must be a lower-case ULID")
    if not people or len(set(people)) < len(people):
        raise invalid_field("seats", "must hold at least one account, and none twice")
