"""The gateway's changes to the client, as Vite really builds it."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from pisti_gateway.http.web_client import BUILT
from tests.services.gateway.site.folders import a_club, folder_of, raster, svg

pytestmark = pytest.mark.skipif(not (BUILT / "sw.js").exists(), reason="the client is not built")

NAME = '</title></script><b>"Moda" & Kulüp\\1'


@pytest.fixture
def start_gateway(start_system):
    return lambda **settings: start_system(services=["gateway"], **settings)


async def fetch(system, path):
    async with system.http.get(system.url + path) as answer:
        assert answer.status == 200, path
        return await answer.read()


async def kept_offline(system):
    """Each file's revision, by its path."""
    worker = (await fetch(system, "/sw.js")).decode()
    found = re.findall(r'\{"?url"?:"([^"]+)","?revision"?:([^}]+)\}', worker)
    return {f"/{name}": revision for name, revision in found}


async def test_with_no_settings_the_client_is_served_as_it_was_built(start_gateway):
    system = await start_gateway()

    for name in ("index.html", "staff/index.html", "manifest.webmanifest", "sw.js", "icon-192.png"):
        assert await fetch(system, f"/{name}") == (BUILT / name).read_bytes()
    assert (await system.visitor().call("GET", "/v1/site/privacy")).status == 404


async def test_the_first_paint_has_the_site_and_its_name_stays_text(start_gateway, tmp_path):
    system = await start_gateway(site_name=NAME, site_colour="navy", site_folder=a_club(tmp_path))
    site = await system.visitor().get("/v1/site")

    page, console = [BeautifulSoup(await fetch(system, p), "html.parser") for p in ("/", "/staff")]

    assert (page.title.text, console.title.text) == (NAME, f"{NAME} staff")
    for one in (page, console):
        assert (json.loads(one.select_one("#site").string), one.b) == (site, None)
        assert one.select_one("link[rel=icon]")["href"].startswith("/assets/site-")
    assert page.select("link[rel=stylesheet]")[-1]["href"] == site["stylesheet_url"]
    assert page.select_one("meta[name=theme-color]")["content"] == "#000080"
    assert b"--button:#000080" in await fetch(system, site["stylesheet_url"])


async def test_the_installed_app_has_the_name_and_keeps_every_picture(start_gateway, tmp_path):
    system = await start_gateway(site_name=NAME, site_colour="navy", site_folder=a_club(tmp_path))
    site = await system.visitor().get("/v1/site")

    manifest = json.loads(await fetch(system, "/manifest.webmanifest"))

    assert manifest["name"] == manifest["short_name"] == NAME
    assert await fetch(system, "/icon-192.png") == await fetch(system, manifest["icons"][0]["src"])
    shown = [site["logo_url"], site["stylesheet_url"], *(one["src"] for one in manifest["icons"])]
    shown += [one["url"] for one in site["frames"] + site["card_backs"]]
    assert set(shown) <= (await kept_offline(system)).keys()


async def test_a_change_renews_what_it_touches_and_a_restart_nothing(start_gateway, tmp_path):
    system = await start_gateway(site_folder=folder_of(tmp_path, {"logo.png": raster()}))
    before = await kept_offline(system)
    await system.restart()
    assert await kept_offline(system) == before

    folder_of(tmp_path, {"logo.png": raster(colour="green")})
    await system.restart()

    after = await kept_offline(system)
    revised = {path for path in before.keys() & after.keys() if before[path] != after[path]}
    assert revised == {"/index.html", "/manifest.webmanifest", "/icon-192.png", "/icon-512.png"}


async def test_an_svg_that_is_opened_as_a_page_can_run_no_script(start_gateway, tmp_path):
    folder = folder_of(tmp_path, {"logo.svg": svg("<script>alert(1)</script>")})
    system = await start_gateway(site_folder=folder)
    url = (await system.visitor().get("/v1/site"))["logo_url"]

    async with system.http.get(system.url + url) as logo:
        policy = logo.headers["Content-Security-Policy"].split("; ")

    assert logo.content_type == "image/svg+xml"
    assert {"default-src 'none'", "sandbox"} <= set(policy)
