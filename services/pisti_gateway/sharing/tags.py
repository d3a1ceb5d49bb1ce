"""Writes the Open Graph tags that messengers read into the client's page."""

import re
from html import escape
from typing import Final

from pisti_gateway.sharing.rules import Preview

PICTURE_WIDTH: Final = 1200
PICTURE_HEIGHT: Final = 630

_TITLE: Final = re.compile(r"<title>.*?</title>", re.DOTALL)


def with_tags(page: str, preview: Preview, *, site_name: str, url: str) -> str:
    """`url` is the page's own, and its picture lies below it."""
    properties = {
        "og:type": "website",
        "og:site_name": site_name,
        "og:locale": preview.locale,
        "og:url": url,
        "og:title": preview.title,
        "og:description": f"{preview.caption}. {preview.invitation}",
        "og:image": f"{url}/preview.png",
        "og:image:type": "image/png",
        "og:image:width": str(PICTURE_WIDTH),
        "og:image:height": str(PICTURE_HEIGHT),
        "og:image:alt": preview.title,
    }
    tags = [
        f"<title>{escape(f'{preview.title} · {site_name}')}</title>",
        *(f'<meta property="{key}" content="{escape(text)}">' for key, text in properties.items()),
        # Twitter takes the rest from Open Graph.
        '<meta name="twitter:card" content="summary_large_image">',
    ]
    return _TITLE.sub(lambda _: "\n".join(tags), page, count=1)
