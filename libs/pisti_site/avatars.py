"""The avatars to choose from. The web client has a drawing of each."""

from typing import Final

AVATARS: Final = (
    "tea",
    "coffee",
    "simit",
    "cat",
    "gull",
    "ferry",
    "tulip",
    "pomegranate",
    "nazar",
    "dice",
    "lantern",
    "tower",
    "uncle",
    "aunt",
    "captain",
    "student",
)
