from tests.account_changes import steps
from tests.account_changes.scenes import scene
from tests.account_changes.stage import TICK_SECONDS


@scene("Round robins: her place in a running season", "Round robins: her match of next week")
async def season(cell):
    """The two meet twice, a week apart, and she has won the first match."""
    stage = cell.stage
    players = await cell.cast_for_match()
    terms = {"starts_at_ms": stage.now_ms + 1000, "legs": 2, "days_between_nights": 7}
    path = f"/v1/tournaments/{await steps.announce(stage, 'round_robin', **terms)}"
    for player in players:
        await player.post(f"{path}/entry")
    for _ in range(2):
        await stage.pass_time(TICK_SECONDS)
    assert await players[0].seated_at() == await players[1].seated_at() is not None
    _, can = await cell.play_match()
    await stage.settle()

    await cell.change()

    shown = await can.get(f"{path}/cross-table")
    [hers] = [side for side in shown["sides"] if not side["players"][0]["me"]]
    [next_week] = shown["rounds"][1]["fixtures"]
    assert next_week["winner"] != hers["seed"]
    place = "gone" if not hers["place"] else "stays" if hers["points"] else "taken back"
    return place, "forfeits" if next_week["winner"] else "stays"
