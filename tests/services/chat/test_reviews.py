import asyncio

import pytest

from pisti_contracts import chat_pb2 as pb
from pisti_contracts.chat_review_pb2 import DECISION_DISMISSED, Review
from pisti_platform.refusals import Refusal
from tests.services.chat.talk import CARD_INFO, DOUBTFUL, Staff, heard, put, say


async def sanctions_of(player):
    return [one["reason"] for one in (await player.get("/v1/me/conduct"))["sanctions"]]


async def test_a_flagged_line_is_delivered_like_any_other_and_queued(system):
    player, other = await system.table()
    plain, flagged = await say(player, "selam"), await say(player, DOUBTFUL)
    assert flagged.body.keys() == plain.body.keys()
    assert await heard(other) == ["selam", DOUBTFUL]
    (case,) = await Staff(system).queue()
    assert (case.account_id, case.reporter_account_id) == (player.account_id, "")
    assert (case.reason, case.message.text) == (pb.REASON_ABUSE, DOUBTFUL)
    assert await sanctions_of(player) == []


async def test_a_report_is_queued_once_with_its_line_and_note(system_on_either):
    player, other = await system_on_either.table()
    await say(other, "selam")
    report = {"seat": 1, "reason": "cheating", "number": 1, "note": "=işaret"}
    await asyncio.gather(*(player.post("reports", **report) for _ in range(3)))
    (case,) = await Staff(system_on_either).queue()
    assert (case.account_id, case.reporter_account_id) == (other.account_id, player.account_id)
    assert (case.reason, case.note, case.message.text) == (pb.REASON_CHEATING, "=işaret", "selam")
    assert await other.get("/v1/me/conduct") == {"sanctions": [], "reports": []}


async def test_a_faulty_report_is_refused_with_its_cause(system):
    player, _ = await system.table()
    await say(player, "selam")
    for report, refusal in [
        ({"seat": 0}, (422, "invalid_request")),
        ({"seat": 1, "reason": "luck"}, (422, "invalid_request")),
        ({"seat": 1, "number": 2**40}, (422, "invalid_request")),
        ({"seat": 1, "number": 1}, (404, "message_not_found")),
        ({"seat": 1, "note": "x" * 301}, (422, "message_too_long")),
        ({"seat": 1, "note": "\x00"}, (422, "control_characters")),
    ]:
        assert await player.refused("reports", **report) == refusal
    assert await Staff(system).queue() == []


async def test_one_line_is_one_offence_however_often_it_is_reported_and_upheld(system_on_either):
    loud, *others = await system_on_either.table(4)
    await say(loud, DOUBTFUL)
    for other in others:
        await other.post("reports", seat=0, reason="abuse", number=1)
    staff = Staff(system_on_either)
    await asyncio.gather(*map(staff.decide, 2 * await staff.queue()))
    assert await sanctions_of(loud) == ["abuse"]
    assert await staff.queue() == []
    assert [case.decided_by for case in await staff.queue(decided=True)] == 4 * ["s1"]


async def test_a_dismissal_costs_nothing_and_is_final(system):
    player, _ = await system.table()
    await say(player, DOUBTFUL)
    staff = Staff(system)
    (case,) = await staff.queue()
    await staff.decide(case, DECISION_DISMISSED)
    for review_id, code in [
        (case.review_id, "review_decided"),
        ("77", "review_not_found"),
        ("x", "review_not_found"),
    ]:
        with pytest.raises(Refusal) as refused:
            await staff.decide(Review(review_id=review_id))
        assert refused.value.code == code
    assert await sanctions_of(player) == []


async def test_staff_see_a_tables_verdicts_but_no_refused_words_while_the_match_runs(system):
    (player, other), (stranger, _) = await system.table(), await system.table()
    for text in ("selam", DOUBTFUL, CARD_INFO):
        await say(player, text)
    await say(stranger, "merhaba")
    staff = Staff(system)

    assert [(one.verdict, one.text) for one in (await staff.chat_of(player.table_id)).messages] == [
        (pb.VERDICT_ALLOW, "selam"),
        (pb.VERDICT_FLAG, DOUBTFUL),
        (pb.VERDICT_BLOCK, ""),
    ]

    for person in (player, other):
        await person.post("leave")
    await system.advance(1)
    first = await staff.chat_of(player.table_id, page_size=2)
    last = await staff.chat_of(player.table_id, page_token=first.next_page_token)
    assert [(one.reason, one.text) for one in last.messages] == [(pb.REASON_CARD_INFO, CARD_INFO)]
    assert last.next_page_token == ""


async def test_days_later_a_blocked_players_lines_can_be_read_and_reported(system):
    player, other = await system.table()
    await put(player, "blocks/1")
    await say(player, "selam")
    await say(other, "sen oynama")
    for one in (player, other):
        await one.call("POST", "leave", {})
    await system.settle()
    await system.jump(3 * 86_400)

    assert await heard(player) == ["selam"]
    [message] = (await player.get("chat?seat=1"))["messages"]
    await player.post("reports", seat=1, reason="abuse", number=message["number"])
    [case] = await Staff(system).queue()
    assert case.message.text == "sen oynama"
