import asyncio
import subprocess
import time
from pathlib import Path

import pytest

from pisti_chat.voice.local_janus import LocalJanus, media_addresses
from pisti_chat.voice.settings import VoiceSettings
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart, load
from tests.services.chat.talk import ABUSE, say
from tests.services.chat.voice.calls import OFFER, make_vip, speakers, speaking_table
from tests.services.cli.invocation import pisti
from tests.support.players import until
from tests.support.processes import FAST, Deployment


def januses_of(data):
    """The processes, by id, that were started on this folder's configuration."""
    listed = subprocess.check_output(["ps", "-eww", "-o", "pid,args"], text=True)
    return [line.split()[0] for line in listed.splitlines() if str(data / "janus") in line]


async def test_our_own_janus_starts_when_needed_and_stops_with_us(janus_installed, system):
    player, _ = await system.table()
    assert (await player.get("voice"))["enabled"]
    assert januses_of(system.data) == []

    await speaking_table(system)
    assert januses_of(system.data)
    await system.stop()

    async def is_gone():
        return not januses_of(system.data)

    await until(is_gone)


async def test_our_own_janus_wants_its_secret_and_comes_back_after_a_crash(
    janus_installed, system, tmp_path
):
    server = LocalJanus("janus", tmp_path / "janus", VoiceSettings())
    await server.url()
    server.process.kill()
    server.process.wait()

    url = await server.url()

    create = {"janus": "create", "transaction": "test"}
    for secret, outcome in (("", "error"), (server.secret, "success")):
        async with system.http.post(url, json=create | {"apisecret": secret}) as answer:
            assert (await answer.json())["janus"] == outcome
    assert url.startswith("http://127.0.0.1:")
    assert server.secret not in str(server.process.args)
    # This is all that Janus sees of our being killed.
    server.process.stdin.close()
    assert server.process.wait(30) < 0


async def test_a_janus_that_cannot_start_is_an_outage_with_a_cause_in_the_log(tmp_path, logged):
    with pytest.raises(Unavailable):
        await LocalJanus("false", tmp_path, VoiceSettings()).url()
    assert await asyncio.to_thread(Path(logged.pop()["see"]).exists)


async def test_without_janus_voice_is_off_and_says_so(start_system, monkeypatch, logged, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    system = await start_system()
    player, _ = await system.table()

    said = [entry["reason"] for entry in logged if entry["event"] == "voice is off"]
    assert said == ["Janus is not installed"]
    assert not (await player.get("voice"))["enabled"]
    assert await player.refused("voice/speak", offer=OFFER) == (409, "voice_off")


async def test_a_wrong_secret_is_named_in_the_log(janus, start_system, logged):
    system = await start_system(janus_url=f" {janus.url[:-6]} ", janus_secret="another")
    vip, _ = await system.table()
    await make_vip(system, vip)

    assert await vip.refused("voice/speak", offer=OFFER) == (503, "unavailable")
    assert "PISTI_JANUS_SECRET" in logged.pop()["event"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("janus_url", "ws://janus"),
        ("janus_media_ports", "20999-20000"),
        ("janus_public_ip", "voice.example"),
        ("janus_interface", 'eth0"'),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(CannotStart, match=f"PISTI_{name.upper()}"):
        load(VoiceSettings, {name: value})


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ({"host": "127.0.0.1"}, ""),
        ({"host": "192.0.2.7"}, 'ice_enforce_list = "192.0.2.7"'),
        ({"janus_interface": " eth1 "}, 'ice_enforce_list = "eth1"'),
        ({"host": "0.0.0.0", "janus_public_ip": "192.0.2.9"}, 'nat_1_1_mapping = "192.0.2.9"'),
    ],
)
def test_sound_is_taken_where_the_operator_says(settings, lines):
    assert media_addresses(load(VoiceSettings, settings)) == lines


async def first_admin(cluster):
    password = "demli çay, iki şeker"
    arguments = ("admin", "create-admin", "ocakci")
    await asyncio.to_thread(pisti, *arguments, stdin=password.encode(), **cluster._audit_settings)
    entered = await cluster.visitor().post(
        "/v1/staff/sessions", username="ocakci", password=password
    )
    return cluster.visitor(entered["token"])


async def answers(player, *request):
    answer = await player.call(*request)
    assert answer.status in (200, 503), answer.body
    return answer.status == 200


@pytest.mark.slow
@pytest.mark.cluster
async def test_one_replica_cuts_what_another_opened_before_it_was_killed(
    janus, tmp_path, kafka_servers, empty_postgres_url
):
    settings = FAST | {"PISTI_JANUS_URL": janus.url, "PISTI_JANUS_SECRET": janus.secret}
    async with Deployment.cluster(
        tmp_path, kafka_servers, empty_postgres_url, settings, replicas={"chat": 2}
    ) as cluster:
        vip, other = await cluster.table()
        admin = await first_admin(cluster)
        until_ms = time.time_ns() // 1_000_000 + 3_600_000
        await admin.call("PUT", f"/v1/staff/players/{vip.account_id}/vip", {"until_ms": until_ms})
        stream = await other.connect()
        cluster.processes.kill("chat", 1)

        await until(lambda: answers(vip, "POST", "voice/speak", {"offer": OFFER}))
        await stream.next("voice")
        assert len(janus.rooms()) == 1
        await asyncio.to_thread(cluster.processes.restart, "chat", 1)
        cluster.processes.kill("chat", 0)
        await until(lambda: answers(other, "GET", "voice"))
        await until(lambda: answers(vip, "POST", "voice/speak", {"offer": OFFER}))
        assert (len(janus.rooms()), await speakers(other)) == (1, [0])

        for _ in range(4):
            await say(vip, ABUSE)
        assert (janus.rooms(), await speakers(other)) == ([], [])
        assert janus.secret not in cluster.logs()
