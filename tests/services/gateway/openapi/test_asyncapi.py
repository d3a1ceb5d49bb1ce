"""/asyncapi.json is valid, complete, and true of what is published."""

import re
import subprocess
from pathlib import Path

import orjson
import pytest
import yaml
from jsonschema import Draft202012Validator

from pisti_contracts.events import EVENTS
from pisti_gateway.http.asyncapi import document
from pisti_gateway.routes import all_routes
from pisti_wiring.feed import Feed, event_json
from tests.servers import lacking
from tests.services.cli.test_events import staked_table
from tests.support.players import play_out

ROOT = Path(__file__).parents[4]
PARSER = ROOT / ".cache/asyncapi-parser/node_modules"
DOCUMENT = document(all_routes(), "pisti")
MESSAGES = {
    message["name"]: message
    for name, channel in DOCUMENT["channels"].items()
    # Some of their frames have the names of a table's, and other fields.
    if name not in ("stream_line", "stream_watched_table")
    for message in channel["messages"].values()
}
_VALIDATE = """
const { Parser } = require('@asyncapi/parser');
new Parser().validate(require('fs').readFileSync(0, 'utf8')).then((found) => {
  for (const one of found) if (one.severity === 0) console.log(one.message, one.path.join('/'));
});
"""


def errors_in(described):
    if not PARSER.exists():
        lacking("The AsyncAPI parser is missing: make test-python installs it")
    return subprocess.check_output(
        ["node", "-e", _VALIDATE], input=orjson.dumps(described), cwd=PARSER.parent
    ).decode()


def check(name, value):
    schema = MESSAGES[name]["payload"] | {"components": DOCUMENT["components"]}
    Draft202012Validator(schema).validate(value)


@pytest.mark.lengthy
def test_the_official_parser_finds_no_error():
    assert errors_in(DOCUMENT) == ""
    assert errors_in(DOCUMENT | {"components": {}}) != ""


def test_it_has_every_topic_that_a_cluster_has():
    topics = yaml.safe_load_all((ROOT / "k8s/base/topics.yaml").read_text())
    addresses = {channel["address"] for channel in DOCUMENT["channels"].values()}
    sockets = ("/v1/tables/{id}/stream", "/v1/me/stream", "/v1/bulletin/stream")
    sockets += ("/v1/watch/{table_id}/stream",)

    assert addresses == {*sockets, *(one["metadata"]["name"] for one in topics)}


def test_every_event_is_explained():
    assert [
        one.__name__ for one in EVENTS if not MESSAGES[one.DESCRIPTOR.full_name]["description"]
    ] == []


def test_it_has_every_frame_of_the_openapi_document():
    source = (ROOT / "services/pisti_gateway/routes/player/stream_frames.py").read_text()
    literals = " ".join(re.findall(r"type: Literal\[(.*)\]", source))

    assert set(DOCUMENT["channels"]["stream_table"]["messages"]) == set(
        re.findall(r"\w+", literals)
    )


async def test_the_served_document_has_the_operators_prefix(start_system):
    system = await start_system(kafka_prefix="kulup")

    served = await system.visitor().get("/asyncapi.json")

    assert served == document(all_routes(), "kulup")
    assert served["channels"]["matches"]["address"] == "kulup.matches"


async def test_the_events_and_frames_of_a_staked_match_are_as_described(system):
    people = await staked_table(system)
    stream = await people[0].connect(after=0)
    await play_out(people)
    await stream.next("match_ended")
    await stream.close()
    await system.settle()

    lines = [event_json(one) async for one in Feed(system.databases, EVENTS).news()]

    assert {"wallet", "table", "accounts", "league"} < {line["source"] for line in lines}
    for line in lines:
        check(line["type"], line["event"])
    for frame in stream.frames:
        check(frame["type"], frame)
