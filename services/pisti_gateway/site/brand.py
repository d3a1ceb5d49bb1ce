"""Reads the operator's settings and folder into all that the gateway serves of them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple

from pisti_gateway.site.description import PrivacyText, Site, SitePicture
from pisti_gateway.site.settings import BrandSettings
from pisti_platform.settings import CannotStart
from pisti_platform.site_settings import SiteSettings
from pisti_site.cosmetics import Catalogue, read_cosmetics
from pisti_site.folder import SETTING, Folder

PLAIN_SITE: Final = Site(
    name=SiteSettings.model_fields["site_name"].default,
    logo_url="/icon.svg",
    stylesheet_url=None,
    contact=None,
    privacy_url=None,
    frames=[],
    card_backs=[],
)

_PICTURES: Final = (".svg", ".png", ".jpg", ".jpeg", ".webp")
# A phone may cut an icon to a circle. A square of this share stays inside it.
_MASKED_SHARE: Final = 0.56
_ROUNDED_SHARE: Final = 0.8


class Icons(NamedTuple):
    """The names of their files."""

    small: str
    large: str
    maskable: str
    # An iPhone paints black whatever is transparent.
    apple: str


@dataclass(frozen=True, slots=True)
class Brand:
    site: Site
    privacy: PrivacyText | None
    icons: Icons | None
    bar_colour: str | None
    splash_colour: str | None
    # The middle of the table, and its rim.
    cloth: tuple[str, str] | None
    # By name. A name has its content's hash in it.
    files: dict[str, bytes]
    # What is in the folder and serves no purpose, perhaps because its name is mistyped.
    unused: list[Path]


def read_brand(named: SiteSettings, settings: BrandSettings) -> Brand:
    """Raises `CannotStart`. The libraries for pictures and colours load only if they are needed."""
    folder, files = Folder(settings.site_folder), _Files()
    cosmetics = read_cosmetics(folder)
    logo, dark_logo, icon = (
        folder.find(*(stem + suffix for suffix in _PICTURES))
        for stem in ("logo", "logo-dark", "icon")
    )
    light: dict[str, str] = {}
    dark: dict[str, str] = {}
    bar_colour = None
    if settings.site_colour or settings.site_page_colour or settings.site_table_colour:
        from pisti_gateway.site.colours import palette

        light, dark, bar_colour = palette(settings)
    if dark_logo:
        dark["logo"] = f"url({files.picture(dark_logo)})"
    privacy = _privacy(folder, settings)
    site = Site(
        name=named.site_name,
        logo_url=files.picture(shown) if (shown := logo or icon) else PLAIN_SITE.logo_url,
        stylesheet_url="/" + files.add(_stylesheet(light, dark), ".css") if light or dark else None,
        contact=settings.site_contact,
        privacy_url="/privacy" if privacy else settings.site_privacy_url,
        frames=files.pictures(cosmetics.frames),
        card_backs=files.pictures(cosmetics.card_backs),
    )
    source = icon or logo
    icons = files.icons(source, is_icon=bool(icon)) if source else None
    cloth = (light["cloth-middle"], light["cloth-rim"]) if "cloth" in light else None
    return Brand(site, privacy, icons, bar_colour, dark.get("page"), cloth, files, folder.unused())


class _Files(dict[str, bytes]):
    def add(self, content: bytes, suffix: str) -> str:
        name = f"assets/site-{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
        self[name] = content
        return name

    def picture(self, path: Path) -> str:
        from pisti_gateway.site.pictures import read_picture

        content, suffix, _ = read_picture(path)
        return "/" + self.add(content, suffix)

    def pictures(self, catalogue: Catalogue) -> list[SitePicture]:
        return [
            SitePicture(id=item.id, url=self.picture(item.picture))
            for item in catalogue.by_id.values()
            if item.picture
        ]

    def icons(self, path: Path, *, is_icon: bool) -> Icons:
        """An icon is made to fill the square. A logo gets a margin."""
        from pisti_gateway.site.pictures import read_picture

        draw = read_picture(path).icon
        masked, rounded = (1, 1) if is_icon else (_MASKED_SHARE, _ROUNDED_SHARE)
        drawn = (
            draw(192, 1, None),
            draw(512, 1, None),
            draw(512, masked, "white"),
            draw(180, rounded, "white"),
        )
        return Icons(*(self.add(png, ".png") for png in drawn))


def _privacy(folder: Folder, settings: BrandSettings) -> PrivacyText | None:
    """One language stands in for a missing other."""
    turkish, english = folder.text("privacy.tr.txt"), folder.text("privacy.en.txt")
    if not (either := turkish or english):
        return None
    if settings.site_privacy_url:
        raise CannotStart(f"PISTI_SITE_PRIVACY_URL: {SETTING} has a privacy page too. Keep one")
    return PrivacyText(tr=turkish or either, en=english or either)


def _stylesheet(light: dict[str, str], dark: dict[str, str]) -> bytes:
    """Its selectors are those of the client's theme.css, which it follows in the page."""
    in_light, in_dark = (
        "".join(f"--{name}:{value};" for name, value in theme.items()) for theme in (light, dark)
    )
    return (
        f":root{{{in_light}}}\n"
        f":root[data-theme='dark']{{{in_dark}}}\n"
        f"@media (prefers-color-scheme:dark){{:root:not([data-theme='light']){{{in_dark}}}}}\n"
    ).encode()
