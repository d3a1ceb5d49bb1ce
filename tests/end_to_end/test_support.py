"""A complaint, from the first admin to the refund, with `pisti admin` in both ways to run."""

import asyncio
import json
import stat

import pytest

from tests.services.cli.invocation import pisti
from tests.support.players import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

PASSWORD = "demli çay, iki şeker\r\n".encode()


async def test_an_agent_settles_a_dispute_from_a_terminal(deployment, tmp_path):
    session = tmp_path / "session.json"
    settings = deployment._audit_settings | {"PISTI_STAFF_SESSION_FILE": str(session)}

    async def run(*arguments, stdin=b""):
        status, told, complaint = await asyncio.to_thread(
            pisti, *arguments, stdin=stdin, **settings
        )
        assert status == 0, complaint
        return told

    people = [await deployment.sign_up(username=name) for name in ("Şikâyetçi", "Rakibi")]
    for person in people:
        await person.queue(rules="partnership", lounge="kahvehane")
    for person in people:
        await until(person.seated_at)
        await person.send_seed()
    for person in people:
        await person.post("leave")
    player, table_id = people[0], people[0].table_id

    async def has(chips):
        return await player.get("/v1/wallet") == {"balance": chips, "held": 0}

    await until(lambda: has(9500))
    opened = await player.post("/v1/disputes", table_id=table_id, text="Piştim\nve çiplerim!")

    await run("admin", "create-admin", "Ayşe", stdin=PASSWORD)
    await run("admin", "sign-in", "ayse", "--url", deployment.url, stdin=PASSWORD)
    assert stat.S_IMODE(session.stat().st_mode) == 0o600
    assert f"{table_id}  Şikâyetçi: “Piştim\\nve çiplerim!”" in await run("admin", "disputes")
    told = await run("admin", "case", table_id)
    assert "lost the stake of 500 by leaving" in told
    assert "FAULT" not in told
    assert "Seat 1 holds" in await run("admin", "view", table_id, 20, "--seat", 1)
    await run("admin", "export", table_id, "-o", tmp_path / "case.json")
    assert json.loads(await run("replay", tmp_path / "case.json", "--json"))["fair"] is True
    await run("admin", "refund", table_id, "şikâyetçi", "--amount", 100)
    await run("admin", "void", table_id, "--reason", "deneme", "--despite-refunds")
    await run("admin", "grant", "Rakibi", 250, "--key", "bayram")
    assert "No reviews" in await run("admin", "reviews", "list", "--decided")
    await run("admin", "answer", opened["dispute_id"], "Maç iptal edildi.")

    await until(lambda: has(10_100))
    [seen] = (await player.get("/v1/disputes"))["disputes"]
    assert (seen["answer"], seen["refund"], seen["voided"]) == ("Maç iptal edildi.", 100, True)
    assert '"ayse","void_match"' in await run("admin", "trail", "--csv", "-")
    audited = await deployment.audit()
    assert audited.returncode == 0, audited.stdout
