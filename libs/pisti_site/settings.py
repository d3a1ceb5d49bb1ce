"""Where the operator keeps the site's own files."""

from functools import cached_property
from pathlib import Path

from pisti_platform.settings import Settings
from pisti_site.cosmetics import BUILT_IN, Cosmetics, read_cosmetics
from pisti_site.folder import Folder


class SiteFolderSettings(Settings):
    site_folder: Path | None = None
    """A folder with your logo, privacy page, frames and card backs. The gateway and accounts read
    it when they start."""

    @cached_property
    def cosmetics(self) -> Cosmetics:
        return read_cosmetics(Folder(self.site_folder)) if self.site_folder else BUILT_IN
