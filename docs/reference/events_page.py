"""The catalogue of events, from the gateway's AsyncAPI document."""

import json
import re

from docs.reference.markdown import Schema, table
from docs.reference.shapes import Shapes
from pisti_gateway.http import asyncapi


def render() -> str:
    document = asyncapi.document([], "pisti")
    schemas = document["components"]["schemas"]
    shapes = Shapes(schemas, page="")
    topics = {
        channel["address"]: channel["messages"]
        for channel in document["channels"].values()
        if any("x-key" in message for message in channel["messages"].values())
    }
    links = {
        topic: ", ".join(f"[{name}](#{name.lower()})" for name in events)
        for topic, events in topics.items()
    }
    parts = [
        "# Every event",
        "[The feed](../feed.md) explains how to read them. The fields are shown as `pisti events`"
        " prints them. A running server has this catalogue as AsyncAPI, at `/asyncapi.json`.",
        table(["Topic", "Events"], [[f"`{topic}`", events] for topic, events in links.items()]),
    ]
    shown = []
    for topic, events in topics.items():
        parts.append(f"## {topic}")
        for name, event in events.items():
            shown.append(schema := schemas[event["payload"]["$ref"].rpartition("/")[2]])
            kind = f"`{event['name']}`, keyed by {event['x-key']}."
            parts += [f"### {name}", event["description"], kind, shapes.fields(schema)]
    parts.append("## Parts")
    for name in ["Envelope", *sorted(_referred_to(shown, schemas))]:
        parts += [f"### {name}", *shapes.described(name)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _referred_to(shown: list[Schema], schemas: Schema) -> set[str]:
    names = set(re.findall(r"#/components/schemas/(\w+)", json.dumps(shown)))
    return names | _referred_to([schemas[name] for name in names], schemas) if names else names
