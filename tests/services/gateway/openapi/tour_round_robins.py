"""The scene of a round robin, for test_answers.py."""


async def a_round_robin(system, admin):
    terms = {"format": "round_robin", "starts_at_ms": system.clock.now_ms() + 1000}
    created = await admin.post(
        "/v1/staff/tournaments", key="season", days_between_nights=7, **terms
    )
    path = f"/v1/tournaments/{created['tournament_id']}"
    people = [await system.guest() for _ in range(3)]
    for person in people:
        await person.post(f"{path}/entry")
    await system.advance(5)
    await people[0].post(f"{path}/absences", round=3)
    await people[0].get(f"{path}/cross-table")
    line = await people[0].open_line()
    await line.watch("cross_table", created["tournament_id"])
    await line.close()
    await admin.post(f"/v1/staff/tournaments/{created['tournament_id']}/cancellation")
    return line.frames
