"""A real Janus, and players who signal to it but send no sound. The browser tests send sound."""

import json
import os
import secrets
from pathlib import Path
from urllib.request import urlopen

from deploy.ports import LOOPBACK, free_port
from deploy.process import LocalServer, ServerProcess
from pisti_chat.voice import store as voice_links
from pisti_chat.voice.local_janus import TEMPLATES
from pisti_contracts.interfaces import MembershipService
from pisti_contracts.membership_pb2 import SetVipRequest

START = Path(__file__).parents[4] / "deploy/janus/start"
OFFER = f"""v=0
o=- 1 2 IN IP4 127.0.0.1
s=-
t=0 0
a=group:BUNDLE 0
m=audio 9 UDP/TLS/RTP/SAVPF 111
c=IN IP4 0.0.0.0
a=ice-ufrag:abcd
a=ice-pwd:abcdefghijklmnopqrstuvwx
a=fingerprint:sha-256 {":".join(["AB"] * 32)}
a=setup:actpass
a=mid:0
a=sendonly
a=rtcp-mux
a=rtpmap:111 opus/48000/2
"""


class ClusterJanus(LocalServer):
    """Started as its container starts it."""

    def __init__(self, folder, **settings):
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}/janus"
        self.secret = secrets.token_hex(16)
        self._folder = folder
        self._settings = settings

    def post(self, path, verb, **fields):
        body = {"janus": verb, "transaction": "test", "apisecret": self.secret} | fields
        with urlopen(self.url + path, json.dumps(body).encode(), timeout=10) as answer:
            return json.load(answer)

    def rooms(self):
        session = self.post("", "create")["data"]["id"]
        handle = self.post(f"/{session}", "attach", plugin="janus.plugin.videoroom")["data"]["id"]
        listed = self.post(f"/{session}/{handle}", "message", body={"request": "list"})
        return [room["room"] for room in listed["plugindata"]["data"]["list"]]

    def holds(self, link):
        renewed = self.post(f"/{link.janus_session}", "keepalive")
        return {"session": renewed["janus"] == "ack", "room": link.room in self.rooms()}

    def _new_process(self):
        environment = {
            "PATH": os.environ["PATH"],
            "TMPDIR": str(self._folder),
            "PISTI_HOST": LOOPBACK,
            "PISTI_JANUS_PORT": str(self.port),
            "PISTI_JANUS_SECRET": self.secret,
        } | self._settings
        log = self._folder / "janus.log"
        return ServerProcess("Janus", [START, TEMPLATES], log, env=environment)

    def _is_ready(self, process):
        try:
            urlopen(f"{self.url}/info", timeout=2).close()
        except OSError:
            return False
        return True


HELD = {"session": True, "room": True}
DROPPED = {"session": False, "room": False}


async def make_vip(system, player, seconds=86_400):
    request = SetVipRequest(
        game="shop",
        key=secrets.token_hex(8),
        account_id=player.account_id,
        until_ms=system.clock.now_ms() + seconds * 1000,
    )
    await system.client(MembershipService).set_vip(request)


async def stored(system, player):
    return await system.databases["chat"].read(voice_links.at_table, player.table_id)


async def speaking_table(system, players=2):
    """Seat 0 is a VIP with an open microphone."""
    people = await system.table(players)
    await make_vip(system, people[0])
    await people[0].post("voice/speak", offer=OFFER)
    [link] = await stored(system, people[0])
    return link, *people


async def speakers(player):
    return (await player.get("voice"))["speakers"]
