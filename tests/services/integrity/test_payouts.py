"""The check of payouts, against the wallet's own entries for each way that a match can end."""

from pisti_contracts.cases_pb2 import VERDICT_OK
from pisti_contracts.interfaces import WalletService
from pisti_contracts.table_pb2 import VOID_REASON_LEFT_EARLY
from pisti_contracts.wallet_pb2 import GetTableLedgerRequest
from pisti_matchlog.payouts import of_ledger
from tests.services.wallet.lounge import BOT, closed, finish, sit, void


async def findings(system, spec, *, is_voided=False, **ending):
    request = GetTableLedgerRequest(table_id=spec.table_id)
    ledger = await system.client(WalletService).get_table_ledger(request)
    return of_ledger(ledger, spec, closed(spec, **ending).outcome, "ABCD", is_voided=is_voided)


async def test_every_ending_agrees_with_the_wallet_and_the_opposite_result_does_not(system):
    one, two, three = [await system.sign_up() for _ in range(3)]
    await system.settle()

    for seats, ending in (
        ((one, two), {"winner": 1}),
        ((one, BOT), {"winner": 0}),
        ((one, two, three, BOT), {"winner": 0, "left": [2]}),
        ((one, two), {"void": VOID_REASON_LEFT_EARLY}),
    ):
        spec = await sit(system, *seats)
        assert [held.code for held in await findings(system, spec, **ending)] == ["payout_pending"]
        await finish(system, spec, **ending)

        assert {found.verdict for found in await findings(system, spec, **ending)} == {VERDICT_OK}
        opposite = await findings(system, spec, winner=1 - ending.get("winner", 0))
        assert opposite[0].code == "payout_differs"


async def test_a_void_after_the_winner_spent_the_chips_names_what_was_written_off(system):
    winner, loser = [await system.sign_up() for _ in range(2)]
    await system.settle()
    spec = await sit(system, winner, loser)
    await finish(system, spec, winner=0)
    await sit(system, winner, BOT, stake=10_350, minimum_balance=0)
    assert (await findings(system, spec, is_voided=True, winner=0))[-1].code == "voiding_pending"

    await void(system, spec, winner=0)

    last = (await findings(system, spec, is_voided=True, winner=0))[-1]
    assert last.code == "voiding_agrees"
    assert "but for 350 that were spent" in last.text
