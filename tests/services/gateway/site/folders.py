"""Site folders, as an operator would fill them."""

import io

from PIL import Image

COSMETICS = """
[frames.anchor]
name = { tr = "Çapa", en = "Anchor" }
picture = "anchor.svg"

[frames.admiral]
name = "Amiral"
picture = "anchor.svg"
level = 3
vip = true

[card_backs.waves]
name = { tr = "Dalgalar", en = "Waves" }
picture = "waves.png"
level = 2
"""


def svg(inside='<rect width="30" height="10" fill="#0000ff"/>'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">{inside}</svg>'


def raster(kind="PNG", size=(50, 70), colour="red"):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), kind)
    return file.getvalue()


def folder_of(parent, files):
    folder = parent / "site"
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def a_club(parent):
    files = {
        "logo.svg": svg(),
        "privacy.tr.txt": "Verilerin bizde kalır.",
        "privacy.en.txt": "Your data stays with us.",
        "cosmetics.toml": COSMETICS,
        "anchor.svg": svg('<circle r="4"/>'),
        "waves.png": raster(),
    }
    return folder_of(parent, files)
