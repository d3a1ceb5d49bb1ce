import pytest

from pisti_chat.voice import sdp
from tests.services.chat.talk import put
from tests.services.chat.voice.calls import (
    DROPPED,
    HELD,
    OFFER,
    make_vip,
    speakers,
    speaking_table,
    stored,
)


async def test_a_vip_gets_an_answer_and_the_table_is_told(site):
    vip, other = await site.table()
    await make_vip(site, vip)
    stream = await other.connect()

    opened = await vip.post("voice/speak", offer=OFFER)

    assert "a=ice-lite" in opened["answer"]
    assert await stream.next("voice") == {"type": "voice"}
    voice = await other.get("voice")
    assert voice == {"enabled": True, "speakers": [0], "links": [], "ice_servers": []}
    assert (await vip.get("voice"))["links"] == [{"link_id": opened["link_id"], "seat": 0}]


async def test_only_a_seated_vip_speaks(site):
    (plain, _), (stranger, _) = await site.table(), await site.table()
    await make_vip(site, stranger)
    stranger.table_id = plain.table_id

    assert await plain.refused("voice/speak", offer=OFFER) == (403, "vip_only")
    assert await stranger.refused("voice/speak", offer=OFFER) == (404, "table_not_found")
    assert await stranger.refused("voice/listen", seat=1) == (404, "table_not_found")
    assert await stored(site, plain) == []


async def test_a_second_microphone_takes_the_place_of_the_first(site, janus):
    first, vip, _ = await speaking_table(site)

    await vip.post("voice/speak", offer=OFFER)

    [second] = await stored(site, vip)
    assert (janus.holds(first), janus.holds(second)) == (DROPPED, HELD)


async def test_a_link_is_hung_up_by_its_owner_alone(site, janus):
    link, vip, other = await speaking_table(site)
    path = f"voice/links/{link.link_id}"

    await other.delete(path)
    assert (await other.call("PUT", path, {"answer": OFFER})).refusal == (404, "link_ended")
    assert janus.holds(link) == HELD

    await vip.delete(path)
    await vip.delete(path)
    assert janus.holds(link) == DROPPED
    assert await speakers(other) == []


@pytest.mark.parametrize("way", ["mutes", "blocks"])
async def test_a_hidden_speaker_is_lost_to_that_player_alone(site, way):
    _, _, hiding, other, _ = await speaking_table(site, 4)

    await put(hiding, f"{way}/0")

    assert (await speakers(hiding), await speakers(other)) == ([], [0])
    assert await hiding.refused("voice/listen", seat=0) == (409, "not_speaking")


async def test_listening_needs_another_seat_whose_sound_is_coming_in(site):
    link, vip, other = await speaking_table(site)

    assert await other.refused("voice/listen", seat=0) == (409, "not_speaking")
    assert await vip.refused("voice/listen", seat=1) == (409, "not_speaking")
    assert await vip.refused("voice/listen", seat=0) == (422, "invalid_request")
    assert await vip.refused("voice/listen", seat=2) == (422, "invalid_request")
    assert await stored(site, vip) == [link]


async def test_a_bad_offer_is_refused_with_its_cause_and_leaves_nothing(site):
    vip, _ = await site.table()
    await make_vip(site, vip)
    causes = {
        "": "must be SDP",
        OFFER + "a=x:\0": "must be SDP",
        OFFER + "a=x\n" * 3000: "at most 8000",
        OFFER + "m=video 9 UDP/TLS/RTP/SAVPF 96": "one audio stream",
        OFFER.replace("a=fingerprint", "a=thumbprint"): "the voice server says",
    }
    for offer, cause in causes.items():
        answer = await vip.call("POST", "voice/speak", {"offer": offer})
        assert answer.refusal == (422, "invalid_request")
        assert cause in answer.body["detail"]
    assert await stored(site, vip) == []


def test_no_address_of_a_player_reaches_janus():
    offer = OFFER.replace("0.0.0.0", "192.0.2.7").replace("IP4 127.0.0.1", "IP6 2001:db8::7")
    offer += "a=rtcp:9 IN IP4 192.0.2.7\r\n a=candidate:1 1 udp 1 192.0.2.7 5000 typ host\n"

    passed = sdp.audio_without_addresses("offer", offer)

    assert passed == OFFER.replace("127.0.0.1", "0.0.0.0").replace("\n", "\r\n")
