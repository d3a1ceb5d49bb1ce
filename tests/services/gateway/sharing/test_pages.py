"""A link's page tells messengers what the match was, and has a picture of it."""

import io
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from pisti_gateway.http import web_client
from tests.services.gateway.sharing.steps import finished_match

WEB = Path(__file__).parents[4] / "services/web"
FONTS = WEB / "node_modules/@fontsource/fraunces/files"


@pytest.fixture(autouse=True)
def built(tmp_path, monkeypatch):
    """The client's page and art, named as its build names them."""
    (assets := tmp_path / "built/assets").mkdir(parents=True)
    for art in (*(WEB / "src/cards/faces").iterdir(), *FONTS.glob("*-700-normal.woff")):
        shutil.copy(art, assets / f"{art.stem}-Ab-_1234{art.suffix}")
    for name in ("index.html", "public/icon-192.png"):
        shutil.copy(WEB / name, assets.parent)
    monkeypatch.setattr(web_client, "BUILT", assets.parent)


async def fetch(system, path, **headers):
    async with system.http.get(system.url + path, headers=headers) as response:
        assert response.headers["Cache-Control"] == "no-store"
        return response.status, await response.read()


async def tags_of(system, path, **headers):
    page = BeautifulSoup((await fetch(system, path, **headers))[1], "html.parser")
    assert page.select("script[type=module]"), "the page must still start the client"
    return {tag["property"]: tag["content"] for tag in page.select("meta[property]")}


async def test_the_tags_give_the_score_and_keep_text_as_text(start_system):
    name = '"><b>\\1 & Co'
    system = await start_system(site_name=name)
    _, can = await finished_match(system)
    share = await can.post("share", language="en")
    page, (hers, his) = f"/s/{share['share_id']}", share["totals"]

    tags = await tags_of(system, page)

    assert (tags["og:title"], tags["og:site_name"]) == (f"Çağrı {his} – {hers} Işıl", name)
    assert tags["og:image"] == f"{system.url}{page}/preview.png"
    assert (await tags_of(system, f"{page}/2/17"))["og:description"].startswith("Hand 2, play 17")
    proxied = {"Host": "pisti.example.org", "X-Forwarded-Proto": "https"}
    assert (await tags_of(system, page, **proxied))["og:url"] == f"https://pisti.example.org{page}"
    await system.restart(public_url="https://kulup.example.org")
    assert (await tags_of(system, page, **proxied))["og:url"] == f"https://kulup.example.org{page}"


@pytest.mark.lengthy
async def test_neither_tags_nor_picture_outlive_a_hidden_profile_or_a_withdrawal(start_system):
    system = await start_system(site_table_colour="navy")
    ada, can = await finished_match(system)
    page = f"/s/{(await ada.post('share'))['share_id']}"
    _, png = await fetch(system, f"{page}/preview.png")
    picture = Image.open(io.BytesIO(png))
    assert (picture.format, picture.size) == ("PNG", (1200, 630))
    red, green, blue = picture.getpixel((600, 40))
    assert blue > red + green

    await can.post("/v1/me/profile", profile_hidden=True)
    assert (await tags_of(system, page))["og:title"].endswith("Oyuncu 2")
    status, redrawn = await fetch(system, f"{page}/preview.png")
    assert status == 200 and redrawn != png

    await ada.delete("share")
    assert await tags_of(system, page) == {}
    for path in (page, f"{page}/1/1", f"{page}/preview.png"):
        assert (await fetch(system, path))[0] == 404
