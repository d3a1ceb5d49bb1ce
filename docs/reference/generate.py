"""Writes the reference pages from the code: `make docs`."""

from pathlib import Path

from docs.reference import api_pages, events_page, settings_page

FOLDER = Path(__file__).parent
PAGES = {
    "settings.md": settings_page.render,
    "routes.md": api_pages.render_routes,
    "shapes.md": api_pages.render_shapes,
    "events.md": events_page.render,
}


def page(name: str) -> str:
    return f"<!-- `make docs` writes this page from the code. -->\n\n{PAGES[name]()}"


if __name__ == "__main__":
    for name in PAGES:
        (FOLDER / name).write_text(page(name), "utf-8")
