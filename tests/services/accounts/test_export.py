import orjson

from pisti_accounts import idempotent_calls
from pisti_contracts.interfaces import WalletService
from pisti_contracts.wallet_pb2 import GrantRequest
from pisti_gateway.routes.player import export
from tests.services.accounts.staking import report_spending, report_xp


async def test_the_export_is_one_download_of_the_account_without_its_secrets(system):
    player = await system.sign_up(username="İrem", gender="female")
    await player.post("/v1/me/limit", amount=900)
    await system.settle()
    answer = await player.call("GET", "/v1/me/export")
    assert answer.headers["Content-Disposition"] == 'attachment; filename="pisti-2026-03-04.json"'
    assert answer.body["account"] == await player.get("/v1/me")
    assert answer.body["protection"] == await player.get("/v1/me/protection")
    assert answer.body["standing"] == await player.get("/v1/standing")
    assert answer.body["details"]["birth_date"] == "1990-04-23"
    assert answer.body["wallet"] == {"balance": 10_000, "held": 0}
    assert b"argon2" not in orjson.dumps(answer.body)


async def test_the_export_has_every_page_of_reports_and_the_statement(
    system_on_either, monkeypatch
):
    system = system_on_either
    monkeypatch.setattr(idempotent_calls, "PAGE_SIZE", 2)
    monkeypatch.setattr(export, "_STATEMENT_PAGE", 2)
    player = await system.sign_up()
    await system.settle()
    await report_xp(await system.guest(), 99, key="another's")
    for amount in range(1, 6):
        await report_xp(player, amount, key=f"k{amount}")
        await report_spending(player, 10 * amount, key=f"k{amount}")
        grant = GrantRequest(key=f"k{amount}", account_id=player.account_id, amount=amount)
        await system.client(WalletService).grant(grant)
    document = await player.get("/v1/me/export")
    assert [one["amount"] for one in document["other_games"]] == [10, 20, 30, 40, 50, 1, 2, 3, 4, 5]
    assert [line["amount"] for line in document["statement"]] == [5, 4, 3, 2, 1, 10_000]


async def test_the_export_has_every_match_and_ones_own_words_only(system, monkeypatch):
    monkeypatch.setattr(export, "_LEAGUE_PAGE", 2)
    player, other = await system.table()
    await player.post("chat", text="Merhaba")
    await other.post("chat", text="Selam")
    table_ids = [player.table_id]
    await other.post("leave")
    await player.post("leave")
    for _ in range(2):
        await system.advance(1)
        table_ids.append((await player.practice()).table_id)
        await player.post("leave")
    await system.advance(1)
    document = await player.get("/v1/me/export")
    assert [match["table_id"] for match in document["matches"]] == table_ids[::-1]
    assert [message["text"] for message in document["chat"]] == ["Merhaba"]
    assert other.account_id.encode() not in orjson.dumps(document)


async def test_there_is_no_partial_export(system):
    player = await system.sign_up()
    await system.settle()
    system.databases["chat"].is_down = True
    assert (await player.call("GET", "/v1/me/export")).refusal == (503, "unavailable")


async def test_the_export_has_ones_disputes(system):
    player = await (await system.guest()).practice()
    await player.post("leave")
    await system.advance(1)
    opened = await player.post("/v1/disputes", table_id=player.table_id, text="Piştim sayılmadı.")
    assert (await player.get("/v1/me/export"))["disputes"] == [opened]
