"""Writing answers: services' messages as the API's JSON. schemas.py describes it."""

import orjson
from google.protobuf.message import Message
from pydantic import BaseModel

from pisti_platform.messages import message_json


def encode(answer: object) -> bytes:
    """Bytes are JSON already. Models and messages may be nested in lists and dicts."""
    return answer if isinstance(answer, bytes) else orjson.dumps(answer, default=_plain)


def _plain(answer: object) -> object:
    if isinstance(answer, BaseModel):
        return dict(answer)
    if isinstance(answer, Message):
        return message_json(answer)
    raise TypeError(type(answer))
