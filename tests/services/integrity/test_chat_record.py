"""What staff see of a player's conduct in chat."""

from tests.services.integrity.office import first_admin


async def test_offences_and_the_mute_show_and_refused_lines_once_the_match_is_over(
    system_on_either,
):
    admin = await first_admin(system := system_on_either)
    rude, offended = await system.table()
    path = f"/v1/staff/players/{rude.account_id}"
    await rude.post("chat", text="kolay gelsin")
    for words in ("siktir git", "siktir lan", "siktir ol", "hadi siktir"):
        assert await rude.refused("chat", text=words) == (422, "message_blocked")
        await system.advance(3)

    record = await admin.get(f"{path}/chat")

    mute, *warnings = record["offences"]
    assert record["standing"]["muted_until_ms"] == mute["until_ms"] == mute["at_ms"] + 300_000
    assert [(one["reason"], one["until_ms"]) for one in warnings] == [("abuse", None)] * 3
    assert [line["text"] for line in record["refused_lines"]] == [None] * 4
    assert (await admin.get(f"/v1/staff/players/{offended.account_id}/chat"))["offences"] == []

    for player in (rude, offended):
        await player.post("leave")
    await system.settle()
    await admin.post(f"{path}/pardon")
    record = await admin.get(f"{path}/chat")
    assert (record["standing"]["muted_until_ms"], record["offences"]) == (None, [])
    assert record["refused_lines"][0]["text"] == "hadi siktir"


async def test_the_reviews_about_a_player_are_listed_newest_first_open_or_decided(system, admin):
    rude, offended = await system.table()
    await offended.post("reports", seat=0, reason="abuse")
    await rude.post("reports", seat=1, reason="other")
    await offended.post("reports", seat=0, reason="cheating")
    await admin.post("/v1/staff/reviews/1/decision", decision="upheld")

    page = await admin.get(f"/v1/staff/players/{rude.account_id}/reviews")

    told = [(one["reason"], one["decision"]) for one in page["reviews"]]
    assert told == [("cheating", None), ("abuse", "upheld")]
