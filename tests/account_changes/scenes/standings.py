from tests.account_changes import steps
from tests.account_changes.scenes import SOON_MS, WEEK_IS_OVER_MS, scene, stays_if, yes_if

WEEK = "2026-03-02"
WEEK_PRIZE = 1000
CUP_PRIZE = 5000


@scene(
    "Seat: her finished match's result",
    "Boards: her place, with her SP",
    "Week: her place in the group",
    "Tournaments: her place in a points tournament",
    "Prizes: of that points tournament",
    "Prizes: of the week",
    "Prizes: one that was paid before",
    "Week: she goes up when it closes",
    "Boards: her XP and statistics",
    "Puzzles: her finished match can give them",
)
async def a_win(cell):
    """She wins a Quick Play match. It counts for a tournament that ends, and one that goes on."""
    stage = cell.stage
    players = await cell.cast_for_match()
    ended, running = [
        await steps.announce(
            stage, "points", starts_at_ms=stage.now_ms - 1, ends_at_ms=end_ms, min_entrants=1
        )
        for end_ms in (SOON_MS, WEEK_IS_OVER_MS)
    ]
    for player in players:
        for cup in (ended, running):
            await player.post(f"/v1/tournaments/{cup}/entry")
    await steps.sit_in_public(stage, *players)
    ada, can = await cell.play_match()
    await stage.wait_until(SOON_MS)
    earned = await _earnings(ada)
    assert all(earned)

    await cell.change()

    shown = [
        await _result(can),
        _place(ada, await _board(can, "/v1/leaderboard")),
        await _place_in_group(ada, can),
        await _place_in_tournament(ada, can, running),
    ]
    has_record = await _can_fetch_last_record(await ada.signed_in_again())
    await stage.wait_until(WEEK_IS_OVER_MS)
    hers, his = await steps.prizes(stage, ada), await steps.prizes(stage, can)
    shown += [
        _prize(hers.get(running), his.get(running), CUP_PRIZE),
        _prize(hers.get(WEEK), his.get(WEEK), WEEK_PRIZE),
        await _prize_paid_before(stage, ada, ended),
    ]
    ada = await cell.ada_afterwards()
    row = steps.row_of(cell.ada, await _board(can, "/v1/leaderboard"))
    left = await _earnings(ada) if ada else None
    return [
        *shown,
        yes_if(row and row["tier"] == "kalfa"),
        {earned: "stays", (0, 0, 0): "taken back", None: "gone"}.get(left, str(left)),
        yes_if(has_record),
    ]


async def _earnings(player):
    figures = (await player.get("/v1/standing"))["statistics"]
    return (await player.get("/v1/me"))["xp"], figures["played"], figures["won"]


async def _result(loser):
    state = await loser.state()
    result = state["result"]
    if result.get("voided"):
        return "voided"
    return stays_if(result["winner"] == 1 - state["seat"])


async def _board(viewer, path):
    board = await viewer.get(f"{path}?limit=100")
    rows = board["rows"]
    assert board["next"] or board["total"] == len(rows)
    for above, row in enumerate(rows):
        assert row["name"], "a deleted account holds a rank"
        assert row["rank"] <= above + 1, "a rank is held by somebody who is not shown"
    return rows


def _place(ada, rows):
    if not (row := steps.row_of(ada, rows)):
        return "gone"
    return "stays" if row["points"] > 0 else "taken back"


async def _place_in_group(ada, can):
    """A group has only those with a match that counts, and theirs was the only one."""
    rows = await _board(can, "/v1/league/board")
    return _place(ada, rows) if steps.row_of(can, rows) else "taken back"


async def _place_in_tournament(ada, can, cup):
    rows = await steps.places(can, cup)
    hers, his = rows.get(ada.name), rows[can.name]
    if not (hers and hers["place"]):
        assert (his["place"], his["points"]) == (1, 1), "what Can played must stand"
        return "gone"
    return {(3, 1): "stays", (0, 0): "taken back"}[hers["points"], his["points"]]


def _prize(hers, his, amount):
    return {(amount, None): "paid", (None, amount): "goes to Can", (None, None): "none"}[hers, his]


async def _prize_paid_before(stage, ada, cup):
    assert (await steps.prizes(stage, ada))[cup] == CUP_PRIZE
    free, _ = await steps.chips(stage, ada)
    return stays_if(free >= steps.WELCOME + CUP_PRIZE)


async def _can_fetch_last_record(player):
    if not player:
        return False
    last, *_ = (await player.get("/v1/matches"))["matches"]
    return "hands" in await player.get(f"/v1/tables/{last['table_id']}/record")
