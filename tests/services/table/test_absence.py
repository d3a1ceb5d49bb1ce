import pytest

from pisti_contracts import table_pb2 as pb
from tests.services.table.feed import published


async def drop(system, stream, watcher, seat):
    """Closes the link, and waits until the table has noticed."""
    await stream.close()
    assert await watcher.next("presence") == {"type": "presence", "seat": seat, "away": True}
    await system.settle()


async def seat_as_seen_by(player, seat):
    return (await player.state())["seats"][seat]


async def test_back_at_44_seconds_keeps_the_seat(system):
    dropped, other = await system.table()
    watcher = await other.connect()
    await drop(system, await dropped.connect(), watcher, 0)

    await system.advance(44)
    await dropped.connect()
    await system.advance(60)

    assert await watcher.next("presence") == {"type": "presence", "seat": 0, "away": False}
    assert (await seat_as_seen_by(other, 0))["left"] is False


async def test_at_46_seconds_a_bot_has_the_seat(system):
    dropped, other = await system.table()
    await drop(system, await dropped.connect(), await other.connect(), 0)

    await system.advance(46)

    assert (await seat_as_seen_by(other, 0))["left"] is True
    assert await dropped.refused("plays", card="AS", request_id="a") == (403, "left_table")
    assert await dropped.seated_at() is None


async def test_absence_starts_when_the_last_link_goes(system):
    player, other = await system.table()
    watcher = await other.connect()
    first_tab, second_tab = await player.connect(), await player.connect()

    await first_tab.close()
    await system.advance(100)
    await drop(system, second_tab, watcher, 0)
    await system.advance(44)

    assert (await seat_as_seen_by(other, 0))["left"] is False


@pytest.mark.parametrize("path", ["/v1/tables/{}", "/v1/tables/{}/rematch", "/v1/queue"])
async def test_a_player_who_polls_is_not_absent(system, path):
    polling, _ = await system.table()

    for _ in range(3):
        await system.advance(40)
        await polling.get(path.format(polling.table_id))

    seats = (await polling.state())["seats"]
    assert [seat["left"] for seat in seats] == [False, True]


async def test_a_leaver_gets_no_more_views_and_loses_whatever_the_bot_achieves(system):
    leaver, stayer = await system.table()
    stream = await leaver.connect()

    await leaver.post("leave")

    assert await stream.closed_with() == 4403
    assert stream.frames[-1]["type"] == "seat_left"
    await stayer.play_on(plays=30)
    shut_out = await leaver.state()
    assert not {"hand", "plays", "pile", "captures"} & shut_out.keys()
    assert (shut_out["sheets"], shut_out["totals"], shut_out["turn"]) == ([], [0, 0], None)
    assert await leaver.refused("leave") == (409, "already_left")

    end = await stayer.play_on()
    # The stayer played blindly, so the bot won by the cards, and both people lost.
    assert end["result"]["winner"] == 0
    assert (end["result"]["won"], (await leaver.state())["result"]["won"]) == (False, False)
    assert await leaver.get("record") == await stayer.get("record")


async def test_when_the_last_person_leaves_bots_finish_at_once(start_system):
    system = await start_system(pace=1)
    player = await (await system.guest()).practice(4, target=151)

    await player.post("leave")

    end = await player.state()
    assert end["status"] == "finished"
    assert max(end["totals"]) >= 151
    await system.settle()
    assert await system.faults() == []


async def test_a_table_that_everybody_abandons_finishes_by_itself(system):
    player, _ = await system.table()

    await system.advance(45)

    assert (await player.state())["status"] == "finished"


async def test_leaving_before_the_first_deal_voids_the_table(system):
    leaver, other = await system.table(dealt=False)
    stream = await other.connect()

    await leaver.post("leave")

    ended = await stream.next("match_ended")
    assert (ended["status"], ended["result"]["void_reason"]) == ("void", "left_early")
    assert (await other.call("GET", "record")).refusal == (409, "no_record")


async def test_every_lost_seat_is_published_with_its_reason_even_the_last(system):
    leaver, absentee = await system.table()
    began_ms = system.clock.now_ms()

    await leaver.post("leave")
    await system.advance(45)

    opened, *vacated, _ = await published(system, pb.TableOpened, pb.SeatVacated, pb.TableClosed)
    assert [(one.account_id, one.reason, one.at_ms - began_ms, one.spec) for one in vacated] == [
        (leaver.account_id, "left", 0, opened.spec),
        (absentee.account_id, "absent", 45_000, opened.spec),
    ]


async def test_a_player_alone_is_told_why_their_seat_was_lost(system):
    leaver, absentee, stayer, _ = await system.table(4)
    await stayer.connect()

    await leaver.post("leave")
    await system.advance(45)

    told = [(await one.state())["left_because"] for one in (leaver, absentee, stayer)]
    assert told == ["left", "absent", None]
