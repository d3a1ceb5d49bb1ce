"""Adds what this release stores to the samples: python -m tests.upgrades.make_sample NAME

A sample is a backup of a small club, and what its people were shown. It is never made again.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from pisti_wiring.installation.backups import back_up
from tests.services.integrity import office
from tests.support.players import on_turn
from tests.support.system import System

SAMPLES = Path(__file__).parent / "samples"
# Guards nothing but the samples' own tokens.
SIGNING_KEY = "the key of the stored samples, and of nothing else"

_HOUR_MS = 3_600_000
_PLAYERS_PAGES = [
    *(f"/v1/me{rest}" for rest in ("", "/conduct", "/cosmetics", "/protection")),
    *(f"/v1/wallet{rest}" for rest in ("", "/statement", "/daily-bonus")),
    *(f"/v1/{page}" for page in ("blocks", "disputes", "friends", "standing", "matches")),
    *(f"/v1/{page}" for page in ("league", "league/board", "leaderboard", "tournaments")),
]
_STAFF_PAGES = [f"/v1/staff/{page}" for page in ("members", "disputes?status=answered", "reviews")]


async def live_a_little(system):
    """Gives the pages worth comparing for each person, and those in the middle of a match."""
    admin = await office.first_admin(system)
    await office.hire(admin, "support")
    people = await office.sit_in_kahvehane(system)
    await people[0].post("chat", text="İyi oyunlar")
    await people[1].refused("chat", text="elimde vale var")
    await people[0].post("reports", seat=1, reason="card_info")
    won = await office.finish(system, people)
    dispute = await won.loser.post("/v1/disputes", table_id=won.table_id, text="Piştim sayılmadı")
    await admin.post(f"{won.path}/refunds", account_id=won.loser.account_id)
    await admin.post(f"/v1/staff/disputes/{dispute['dispute_id']}/answer", answer="İade edildi.")
    voided, leavers = await office.forfeited_match(system)
    await admin.post(f"{voided}/void", reason="Both lost their link.")
    await leavers[0].call("PUT", "blocks/1")
    await leavers[1].post("/v1/me/break", days=7)

    now_ms, winner = system.clock.now_ms(), won.winner
    vip = {"until_ms": now_ms + 720 * _HOUR_MS}
    await admin.call("PUT", f"/v1/staff/players/{winner.account_id}/vip", vip)
    await winner.post("/v1/wallet/daily-bonus")
    await winner.post("/v1/me/limit", amount=50_000)
    await winner.post("/v1/friends/requests", username=(await leavers[0].get("/v1/me"))["username"])
    [request] = (await leavers[0].get("/v1/friends"))["incoming"]
    await leavers[0].post(f"/v1/friends/requests/{request['request_id']}/accept")
    times = {"starts_at_ms": now_ms + _HOUR_MS, "ends_at_ms": now_ms + 3 * _HOUR_MS}
    cup = await admin.post("/v1/staff/tournaments", key="cup", format="points", players=2, **times)
    await winner.post(f"/v1/tournaments/{cup['tournament_id']}/entry")
    practised = await office.abandoned_practice(system, await system.guest())

    playing = await office.sit_in_kahvehane(system)
    for _ in range(60):
        await (await on_turn(playing))[0].play()
    await system.settle()

    pages = {admin: [*_STAFF_PAGES, f"{won.path}/export", f"{voided}/export"]}
    for person in (*people, *leavers, practised, *playing):
        table = f"/v1/tables/{person.table_id}"
        pages[person] = [*_PLAYERS_PAGES, table] + [f"{table}/record"] * (person not in playing)
    pages[people[0]].append(f"/v1/tables/{won.table_id}/chat")
    return pages, playing


async def make(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        system = System(Path(scratch) / "data", signing_key=SIGNING_KEY)
        await system.start()
        try:
            pages, playing = await live_a_little(system)
            await back_up(system.data, folder / "backup.zip")
            shown = {
                person.token: {path: await person.get(path) for path in paths}
                for person, paths in pages.items()
            }
        finally:
            await system.close()
            await system.stop()
    sample = {
        "now_ms": system.clock.now_ms(),
        "playing": {"table_id": playing[0].table_id, "tokens": [one.token for one in playing]},
        "shown": shown,
    }
    (folder / "shown.json").write_text(json.dumps(sample, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(make(SAMPLES / sys.argv[1]))
