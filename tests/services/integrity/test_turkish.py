"""Cases and evidence in Turkish."""

import ast
import inspect
import re

import pytest

from pisti_integrity.collusion.rules.detectors import Conduct
from pisti_integrity.collusion.rules.readings import Fit, Gifts, Reading, Sitting
from pisti_integrity.collusion.rules.turkish_evidence import in_turkish
from pisti_integrity.flags import store as flags
from pisti_matchlog import checks, examination, turkish
from pisti_rules import proof
from tests.services.integrity.collusion.test_detectors import DREADFUL, FAIR, found, opponents
from tests.services.integrity.office import finish, sit_in_kahvehane, stop

ENGLISH = re.compile(r"\b(the|a|and|of|to|is|was|in|not|seat|hand|entry|house|None)\b", re.I)
FITTING = Fit(discards=40, hits=30, expected=5, variance=4)


async def test_every_finding_and_line_of_a_case_is_also_in_turkish(system, agent):
    people = await sit_in_kahvehane(system)
    await people[0].post("chat", phrase="good_game")
    await people[1].refused("chat", text="siktir git")
    match = await finish(system, people)
    await match.loser.post("/v1/disputes", table_id=match.table_id, text="Çiplerim {0} gitti")
    await agent.post("/v1/staff/disputes/1/answer", answer="Baktık.")
    await agent.post(f"{match.path}/refunds", account_id=match.loser.account_id, amount=1000)
    await agent.post(f"{match.path}/void", reason="şike", despite_refunds=True)
    await system.settle()
    whole = await agent.get(match.path)
    await stop(system, "table", "accounts", "league")

    for case in (whole, await agent.get(match.path)):
        lines = [one["text_tr"] for one in case["findings"] + case["timeline"]]
        assert [line for line in lines if not line or ENGLISH.search(line)] == []
        for words in ("(%5) düşülünce 950 çip", "1.000 çip iade", "“Çiplerim {0} gitti”"):
            assert words in " ".join(lines)


@pytest.mark.parametrize(
    "tell", [checks.step_fault, examination._faults, proof._faults, proof._doubts]
)
def test_every_fault_of_a_log_or_a_deal_has_its_turkish(tell):
    told = [
        node.value
        for node in ast.walk(ast.parse(inspect.getsource(tell)))
        if isinstance(node, ast.Return | ast.Yield)
    ]
    faults = [
        "".join(getattr(part, "s", "7") for part in getattr(one, "values", [one]))
        for one in told
        if getattr(one, "value", "") is not None
    ]

    assert faults
    assert [one for one in map(turkish.fault, faults) if ENGLISH.search(one)] == []


def partners():
    reading = Reading(Gifts(100, 10), with_partner=FITTING)
    return [
        Conduct([Sitting(name, f"{n:032}", n, 4, seat, True, 0, reading) for n in range(3)])
        for name, seat in (("bir", 0), ("iki", 2))
    ]


def test_all_that_the_detectors_say_has_its_turkish():
    pairs = (
        opponents("L" * 29 + "W", plays=DREADFUL, usually=FAIR, fit=FITTING),
        opponents("L" * 10, plays=DREADFUL, usually=None),
        partners(),
    )
    evidence = [(kind, in_turkish(one)) for pair in pairs for kind, one in found(*pair).items()]

    assert {kind for kind, _ in evidence} == {"points_given_away", "chip_flow", "card_sharing"}
    assert ENGLISH.findall(str(evidence)) == []
    assert "29 maç (14.500 çip) kaybetti" in str(evidence)
    assert "En çoğu (10,0) 2. elin 17. hamlesinde gitti: Zor bot 9C oynardı, o 10D" in str(evidence)


async def test_a_stored_flag_is_read_in_both_languages(system, admin):
    stored = {"summary": "The giver let the taker have points in 12 matches.", "share": 0.5}
    await system.databases["integrity"].write(flags.raise_flag, "x", ["a"], stored, 0)

    flag = await admin.get("/v1/staff/flags/1")

    summary = "Veren oyuncu 12 maçta alan oyuncuya puan bıraktı."
    assert (flag["evidence"], flag["evidence_tr"]) == (stored, stored | {"summary": summary})
