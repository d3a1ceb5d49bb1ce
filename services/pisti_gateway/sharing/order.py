"""The process that draws a picture, and what the gateway sends it."""

from typing import Final

from pydantic import BaseModel, ConfigDict

from pisti_gateway.sharing.rules import Preview
from pisti_platform.workers import Worker


class Order(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    preview: Preview
    site_name: str
    # The cloth's middle, and its rim.
    cloth: tuple[str, str]
    logo: bytes
    # The SVG of each of the preview's cards.
    faces: list[bytes]
    # The typeface comes in two files, and Turkish needs both.
    latin_font: bytes
    extended_font: bytes


def paint(request: bytes) -> bytes:
    # Imported here, so that only the worker loads the libraries for pictures.
    from pisti_gateway.sharing.drawing import draw

    return draw(Order.model_validate_json(request))


PAINTER: Final = Worker("The painter of previews", paint, niceness=5, give_up_seconds=60)
