"""The site's part of `pisti doctor`."""

from pisti_gateway.site.brand import read_brand
from pisti_gateway.site.settings import BrandSettings
from pisti_platform.settings import load
from pisti_platform.site_settings import SiteSettings
from pisti_site.folder import SETTING


def check_site() -> list[str]:
    """Reads the site as a start would, and raises `CannotStart` as it would. Gives the warnings."""
    brand = read_brand(load(SiteSettings), load(BrandSettings))
    return [
        f"{SETTING}: {path.name} is not used. Rename it, or name it in cosmetics.toml."
        for path in brand.unused
    ]
