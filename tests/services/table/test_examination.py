"""Why a capture was a pişti, or was not, on the example records."""

import json
from pathlib import Path

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_matchlog.entries import entry_for
from pisti_matchlog.examination import examine

EXAMPLES = Path(__file__).parents[2] / "libs" / "rules" / "examples"


def examined(name):
    """The example's plays as staff see them, and the pişti points that it should have."""
    record = json.loads((EXAMPLES / f"{name}.json").read_text())
    seats = [pb.SeatSpec()] * (players := record["players"])
    spec = pb.TableSpec(rules=record["rules"], target=record["target"], seats=seats)
    events = [ev.Opened(spec=spec)]
    for dealer, hand in enumerate(record["hands"], record["first_dealer"]):
        events.append(ev.HandDealt(dealer=dealer % players, deck=hand["deck"]))
        for turn, card in enumerate(hand["plays"], dealer + 1):
            events.append(ev.CardPlayed(seat=turn % players, card=card, by=ev.PLAYED_BY_BOT))
    report, _ = examine([entry_for(event, number, 0) for number, event in enumerate(events, 1)])
    sheets = json.loads((EXAMPLES / f"{name}.out.json").read_text())["hands"]
    plays = [event.play for event in report.events if event.HasField("play")]
    return plays, sum(side["pisti"] for sheet in sheets for side in sheet["sides"])


def test_every_capture_of_one_face_up_card_has_its_reason():
    met = set()
    for path in EXAMPLES.glob("*.out.json"):
        plays, points = examined(path.name.removesuffix(".out.json"))
        assert sum(play.pisti for play in plays) == points
        for play in plays:
            due = pb.RULING_UNSPECIFIED
            if play.took and play.number == 1:
                due = pb.RULING_OPENING_PILE
            elif play.took == 2 and play.card[:-1] != play.onto[:-1]:
                due = pb.RULING_JACK_ON_OTHER_RANK
            elif play.took == 2:
                counts = play.number < 48 or not path.name.startswith("classic")
                due = pb.RULING_PISTI if counts else pb.RULING_LAST_CARD
            assert play.ruling == due
            met.add(due)

    assert met == set(pb.Ruling.values())
