"""The trail, filtered by the player whom its lines concern."""

from pisti_integrity.flags import store as flags
from tests.services.integrity.office import first_admin, forfeited_match, stop
from tests.support.players import PASSWORD
from tests.support.tampering import tamper


async def actions(admin, query):
    lines = (await admin.get(f"/v1/staff/trail?{query}"))["lines"]
    return [line["action"] for line in reversed(lines)]


async def decided_review(system, admin):
    rude, offended = await system.table()
    await offended.post("reports", seat=0, reason="abuse")
    await admin.post("/v1/staff/reviews/1/decision", decision="upheld")
    return rude, offended


async def test_answers_refunds_voids_and_flags_are_found_also_after_a_deletion(system_on_either):
    admin = await first_admin(system := system_on_either)
    path, (player, other) = await forfeited_match(system)
    await player.post("/v1/disputes", table_id=player.table_id, text="Çiplerim gitti")
    await system.databases["integrity"].write(flags.raise_flag, "x", [other.account_id], {}, 0)
    await admin.post("/v1/staff/disputes/1/answer", answer="Baktık.")
    await admin.post(f"{path}/refunds", account_id=player.account_id)
    await admin.post(f"{path}/void", reason="x", despite_refunds=True)
    await admin.post("/v1/staff/flags/1/decision", decision="dismissed")
    await admin.post(f"/v1/staff/players/{player.account_id}/pardon")
    name, theirs = (await player.get("/v1/me"))["username"], f"player={player.account_id}"
    expected = ["answer_dispute", "refund", "void_match", "pardon"]

    assert await actions(admin, f"player=%20{name.upper()}") == expected
    done_to_them = await actions(admin, f"subject={player.account_id.upper()}")
    assert done_to_them == ["answer_dispute", "refund", "pardon"]
    assert await actions(admin, f"subject={other.account_id}") == []
    assert await actions(admin, f"player={other.account_id}") == ["void_match", "decide_flag"]
    assert await actions(admin, f"subject={player.table_id}") == ["refund", "void_match"]
    assert await actions(admin, f"{theirs}&action=refund") == ["refund"]
    first = await admin.get(f"/v1/staff/trail?{theirs}&limit=3")
    assert await actions(admin, f"{theirs}&cursor={first['next']}") == expected[:1]

    await player.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()
    assert await actions(admin, theirs) == expected
    gone = await admin.call("GET", f"/v1/staff/trail?player={name}")
    assert gone.refusal == (404, "account_not_found")
    assert name.lower() not in str(await admin.get("/v1/staff/trail?limit=200")).lower()


async def test_a_review_is_found_under_the_accused_with_chat_and_accounts_down(system, admin):
    rude, offended = await decided_review(system, admin)
    await stop(system, "chat", "accounts")

    assert await actions(admin, f"player={rude.account_id}") == ["decide_review"]
    assert await actions(admin, f"subject={rude.account_id}") == ["decide_review"]
    assert await actions(admin, f"player={offended.account_id}") == []


async def test_a_review_that_the_last_release_decided_is_found_too(system, admin):
    rude, _ = await decided_review(system, admin)
    tamper(system, "integrity", "DELETE FROM trail_subjects")

    url = f"{system.url}/v1/staff/trail.csv?player={rude.account_id}"
    async with system.http.get(url, headers=admin.headers) as answer:
        _, line = (await answer.text()).splitlines()

    assert '"decide_review"' in line
