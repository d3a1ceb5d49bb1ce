import re
from pathlib import Path

import pytest
from yarl import URL

from pisti_gateway.http import web_client


@pytest.fixture
async def site(tmp_path, monkeypatch, start_system):
    built = tmp_path / "built"
    (built / "assets").mkdir(parents=True)
    (built / "index.html").write_text("<title>Pişti</title>")
    (built / "assets" / "app-1f.js").write_text("export {}")
    (built / "staff").mkdir()
    (built / "staff" / "index.html").write_text("<title>Staff</title>")
    (tmp_path / "secret.txt").write_text("not for players")
    monkeypatch.setattr(web_client, "BUILT", built)
    return await start_system()


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("/", "Pişti"),
        ("/r/K7M2QX", "Pişti"),
        ("/staffroom", "Pişti"),
        ("/staff", "Staff"),
        ("/staff/matches/1f", "Staff"),
    ],
)
async def test_the_clients_pages_are_served_under_a_strict_policy(site, path, title):
    async with site.http.get(site.url + path) as page:
        assert await page.text("utf-8") == f"<title>{title}</title>"
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert page.headers["Cache-Control"] == "no-cache"
    async with site.http.get(
        site.url + path, headers={"If-None-Match": page.headers["ETag"]}
    ) as again:
        assert again.status == 304


async def test_assets_are_compressed_and_cached_for_good(site):
    async with site.http.get(f"{site.url}/assets/app-1f.js") as script:
        assert (await script.text(), script.content_type) == ("export {}", "text/javascript")
        assert script.headers["Content-Encoding"] == "gzip"
        assert "immutable" in script.headers["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/assets/gone.js", "/..%2Fsecret.txt", "/assets/../../secret.txt"]
)
async def test_nothing_else_on_disk_is_served(site, path):
    async with site.http.get(URL(site.url + path, encoded=True)) as answer:
        assert answer.status == 404


async def test_gzip_is_sent_only_to_those_who_would_rather_have_it(site):
    for accepted, is_packed in [
        ("br;q=1.0, GZip ; Q=0.5", True),
        ("*", True),
        ("gzip;q=0", False),
        ("*, gzip;q=0.000", False),
        ("gzip;q=0.1, identity", False),
        ("notgzip", False),
        ("", False),
    ]:
        async with site.http.get(site.url, headers={"Accept-Encoding": accepted}) as page:
            assert ("Content-Encoding" in page.headers) == is_packed, accepted
            assert (page.headers["Vary"], page.charset) == ("Accept-Encoding", "utf-8")


async def test_a_tag_matches_in_a_list_and_whether_weak_or_not(site):
    async with site.http.head(site.url) as page:
        tag = page.headers["ETag"]

    for headers, status in [
        ([("If-None-Match", f'"old", {tag}')], 304),
        ([("If-None-Match", '"old"'), ("If-None-Match", tag)], 304),
        ([("If-None-Match", tag.removeprefix("W/"))], 304),
        ([("If-None-Match", "*")], 304),
        ([("If-None-Match", '"old"')], 200),
        ([("If-Match", "*")], 200),
        ([("If-Match", '"old"')], 412),
    ]:
        async with site.http.get(site.url, headers=headers) as again:
            assert again.status == status, headers


def test_the_client_is_served_from_where_it_is_built():
    web = Path(__file__).parents[3] / "services" / "web"
    out_dir = re.search(r"outDir: '(.*)'", (web / "vite.config.ts").read_text())[1]

    assert web_client.BUILT.resolve() == (web / out_dir).resolve()
