import io

import pytest
from PIL import Image

from pisti_gateway.cli_api import check_site
from pisti_gateway.site.brand import PLAIN_SITE, read_brand
from pisti_gateway.site.settings import BrandSettings
from pisti_platform.settings import CannotStart, load
from pisti_platform.site_settings import SiteSettings
from tests.services.gateway.site.folders import COSMETICS, a_club, folder_of, raster, svg

BLUE, RED, WHITE = (0, 0, 255, 255), (255, 0, 0, 255), (255, 255, 255, 255)


def brand_of(**settings):
    return read_brand(SiteSettings(), load(BrandSettings, settings))


def opened(brand, name):
    return Image.open(io.BytesIO(brand.files[name]))


def frame(its_id="a", more="", picture="a.svg"):
    listed = f'[frames.{its_id}]\nname = "A"\npicture = "{picture}"\n{more}'
    return {"cosmetics.toml": listed, "a.svg": svg()}


def test_with_no_settings_or_an_empty_folder_it_is_the_plain_site(tmp_path):
    assert brand_of().site == brand_of(site_folder=folder_of(tmp_path, {})).site == PLAIN_SITE


def test_a_wide_logo_keeps_its_shape_in_the_icons_and_stays_inside_the_mask(tmp_path):
    brand = brand_of(site_folder=folder_of(tmp_path, {"logo.svg": svg()}))
    small, large, maskable, apple = (opened(brand, name) for name in brand.icons)

    assert [one.size for one in (small, large, apple)] == [(192, 192), (512, 512), (180, 180)]
    assert (large.getpixel((5, 256)), large.getpixel((256, 160))[3]) == (BLUE, 0)
    assert (maskable.getpixel((256, 256)), maskable.getpixel((100, 256))) == (BLUE, WHITE)


@pytest.mark.parametrize(("name", "kind"), [("icon.png", "PNG"), ("ICON.JPG", "PNG")])
def test_an_icon_fills_its_square_and_is_served_as_what_it_really_is(tmp_path, name, kind):
    brand = brand_of(site_folder=folder_of(tmp_path, {name: raster(kind, (64, 64))}))

    assert opened(brand, brand.icons.maskable).getpixel((0, 0)) == RED
    assert brand.site.logo_url.endswith(".png")


@pytest.mark.parametrize(("kind", "suffix"), [("JPEG", ".jpg"), ("WEBP", ".webp")])
def test_a_logo_may_be_a_photograph(tmp_path, kind, suffix):
    folder = folder_of(tmp_path, {f"logo{suffix}": raster(kind)})

    assert brand_of(site_folder=folder).site.logo_url.endswith(suffix)


@pytest.mark.parametrize(
    "opening",
    [
        '\ufeff<?xml version="1.0" encoding="UTF-8"?>\r\n',
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">',
    ],
)
def test_an_svg_may_be_as_a_drawing_program_saves_it(tmp_path, opening):
    drawing = opening + svg().replace("<svg", '<svg width="30mm" height="10mm"')
    brand = brand_of(site_folder=folder_of(tmp_path, {"logo.svg": drawing}))

    assert opened(brand, brand.icons.large).getpixel((256, 256)) == BLUE


def test_files_from_windows_give_the_same_site(tmp_path):
    folder = a_club(tmp_path)
    clean = brand_of(site_folder=folder)

    (folder / "cosmetics.toml").write_text(COSMETICS, "utf-8-sig", newline="\r\n")
    (folder / "privacy.tr.txt").write_text(f"{clean.privacy.tr}\n", "utf-16", newline="\r\n")
    (folder / "waves.png").rename(folder / "Waves.PNG")

    assert brand_of(site_folder=folder) == clean


def test_one_language_of_the_privacy_page_stands_in_for_the_other(tmp_path):
    brand = brand_of(site_folder=folder_of(tmp_path, {"privacy.tr.txt": "Gizli"}))

    assert (brand.privacy.en, brand.site.privacy_url) == ("Gizli", "/privacy")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"logo.svg": svg(), "logo.png": raster()}, "logo.svg is there too"),
        ({"logo.svg": "<html></html>"}, "logo.svg: is not an SVG"),
        ({"logo.svg": ""}, "logo.svg: is not an SVG"),
        ({"logo.svg": raster()}, "logo.svg is not text"),
        ({"logo.png": raster()[:60]}, "logo.png: is not a whole picture"),
        ({"logo.png": svg()}, "logo.png: is not a whole picture"),
        ({"logo.png": raster(size=(4097, 1))}, "up to 4096 pixels"),
        ({"logo.png": b"0" * (2**21 + 1)}, "up to 2 MB"),
        ({"privacy.tr.txt": "ş".encode("cp1254")}, "privacy.tr.txt is not text"),
        ({"privacy.en.txt": " \n"}, "privacy.en.txt: is empty"),
        ({"cosmetics.toml": "[frames"}, "cosmetics.toml: Expected"),
        ({"cosmetics.toml": "[backs.a]"}, "backs: Extra inputs"),
        (frame(more="levle = 2"), "frames.a.levle: Extra inputs"),
        (frame(more="level = 0"), "frames.a.level: Input should be greater"),
        (frame(more=f"level = {2**40}"), "frames.a.level: Input should be less"),
        (frame('"çapa"'), "an id is up to 40"),
        (frame(more='[frames.A]\nname = "A"\npicture = "a.svg"'), "listed twice"),
        (frame("plain", "vip = true"), "cannot be locked"),
        (frame(picture="b.svg"), "no file named 'b.svg'"),
        (frame(picture="../site/a.svg"), "no file named"),
        (frame(picture="cosmetics.toml"), "is not a whole picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_in_the_folder_stops_the_start_and_is_named(tmp_path, files, cause):
    with pytest.raises(CannotStart, match=f"^PISTI_SITE_FOLDER: .*{cause}"):
        brand_of(site_folder=folder_of(tmp_path, files))


@pytest.mark.parametrize(
    ("setting", "typed"),
    [
        ("site_contact", "javascript:alert(1)"),
        ("site_contact", "a@b.org?bcc=c@d.org"),
        ("site_privacy_url", "example.org/privacy"),
        ("site_colour", "red;}body{display:none"),
        ("site_page_colour", "transparent"),
        ("site_table_colour", "#12345"),
    ],
)
def test_a_setting_that_cannot_work_is_named(setting, typed):
    with pytest.raises(CannotStart, match=f"^PISTI_{setting.upper()}: "):
        brand_of(**{setting: typed})


def test_a_privacy_page_is_a_link_or_a_text_and_not_both(tmp_path):
    link = {"site_privacy_url": " https://example.org/kvkk "}

    assert brand_of(**link).site.privacy_url == "https://example.org/kvkk"
    with pytest.raises(CannotStart, match="has a privacy page too"):
        brand_of(site_folder=a_club(tmp_path), **link)


def test_the_doctor_points_out_a_file_that_nothing_uses(tmp_path, monkeypatch):
    monkeypatch.setenv("PISTI_SITE_FOLDER", str(a_club(tmp_path)))
    assert check_site() == []

    folder_of(tmp_path, {"lgoo.png": raster(), ".DS_Store": ""})

    [warning] = check_site()
    assert "lgoo.png is not used" in warning
