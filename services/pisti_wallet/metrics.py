"""The wallet's metrics. They are read from the database, so every replica shows the same."""

from prometheus_client import Gauge

from pisti_platform.storage.database import Database
from pisti_wallet.stakes import store as holds

OPEN_HOLDS = Gauge("pisti_open_holds", "Tables whose stakes are held")
BOT_GAIN = Gauge("pisti_bot_gain_chips", "What the house has won through bots, less what it lost")


async def refresh(database: Database) -> None:
    OPEN_HOLDS.set(await database.read(holds.count_open))
    BOT_GAIN.set(await database.read(holds.bot_gain))
