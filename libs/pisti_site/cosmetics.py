"""Every frame and card back: the built-in ones, and those of the operator's cosmetics.toml."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Final, NamedTuple

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from pisti_platform.settings import read_file
from pisti_site.folder import SETTING, Folder, fault

MAX_OWN: Final = 100

_ID: Final = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


class Cosmetic(NamedTuple):
    id: str
    turkish: str
    english: str
    level: int = 1
    vip: bool = False
    # The client draws the built-in ones itself.
    picture: Path | None = None


class Catalogue(NamedTuple):
    # Its name in requests.
    field: str
    by_id: Mapping[str, Cosmetic]

    @property
    def default(self) -> str:
        """Everybody has it."""
        return next(iter(self.by_id))

    def with_items(self, *items: Cosmetic) -> "Catalogue":
        return self._replace(by_id={**self.by_id, **{item.id: item for item in items}})


class Cosmetics(NamedTuple):
    frames: Catalogue
    card_backs: Catalogue


BUILT_IN: Final = Cosmetics(
    Catalogue("frame", {}).with_items(
        Cosmetic("plain", "Sade", "Plain"),
        Cosmetic("copper", "Bakır", "Copper", level=3),
        Cosmetic("silver", "Gümüş", "Silver", level=10),
        Cosmetic("gold", "Altın", "Gold", level=20),
        Cosmetic("sultan", "Sultan", "Sultan", vip=True),
    ),
    Catalogue("card_back", {}).with_items(
        Cosmetic("classic", "Klasik", "Classic"),
        Cosmetic("kilim", "Kilim", "Kilim", level=2),
        Cosmetic("iznik", "İznik çinisi", "İznik tile", level=5),
        Cosmetic("ebru", "Ebru", "Marbling", level=15),
        Cosmetic("tulip", "Lale", "Tulip", vip=True),
    ),
)

_Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]


def _in_both_languages(name: object) -> object:
    return {"tr": name, "en": name} if isinstance(name, str) else name


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class _Name(_Table):
    tr: _Line
    en: _Line


class _Entry(_Table):
    name: Annotated[_Name, BeforeValidator(_in_both_languages)]
    picture: str
    level: int = Field(1, ge=1, le=10_000)
    vip: bool = False


class _File(_Table):
    frames: dict[str, _Entry] = Field({}, max_length=MAX_OWN)
    card_backs: dict[str, _Entry] = Field({}, max_length=MAX_OWN)


def read_cosmetics(folder: Folder) -> Cosmetics:
    """An entry with the id of a built-in one takes its place."""
    if (path := folder.find("cosmetics.toml")) is None:
        return BUILT_IN
    try:
        listed = _File.model_validate(tomllib.loads(read_file(SETTING, path)))
        return Cosmetics(
            _extended(BUILT_IN.frames, "frames", listed.frames, folder),
            _extended(BUILT_IN.card_backs, "card_backs", listed.card_backs, folder),
        )
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors())
        raise fault(path, "; ".join(problems)) from None
    except ValueError as error:
        raise fault(path, str(error)) from None


def _extended(
    built_in: Catalogue, section: str, entries: Mapping[str, _Entry], folder: Folder
) -> Catalogue:
    own: dict[str, Cosmetic] = {}
    for typed, entry in entries.items():
        where, its_id = f"{section}.{typed}", typed.strip().lower()
        if not _ID.fullmatch(its_id):
            raise ValueError(f"{where}: an id is up to 40 of a-z, 0-9, - and _")
        if its_id in own:
            raise ValueError(f"{where}: this id is listed twice")
        if its_id == built_in.default and (entry.vip or entry.level > 1):
            raise ValueError(f"{where}: every player starts with it, so it cannot be locked")
        if (picture := folder.find(entry.picture.strip())) is None:
            raise ValueError(f"{where}: the folder has no file named {entry.picture!r}")
        name = entry.name
        own[its_id] = Cosmetic(its_id, name.tr, name.en, entry.level, entry.vip, picture)
    return built_in.with_items(*own.values())
