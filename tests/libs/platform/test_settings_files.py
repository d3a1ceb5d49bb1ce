"""A file that a setting names may hold a key or a password, so nothing about it is guessed."""

import pytest

from pisti_platform.settings import CannotStart, read_file

SECRET = "GÜÇ’lü şifre\nıİ ♠"


def read(folder, content):
    (path := folder / "secret").write_bytes(content)
    return read_file("PISTI_SECRET_FILE", path)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_a_file_is_read_as_editors_save_it(tmp_path, mark, encoding, line_end):
    saved = f"{mark} {SECRET}\n".replace("\n", line_end).encode(encoding)
    assert read(tmp_path, saved) == SECRET


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"])
def test_a_mark_alone_is_an_empty_file(tmp_path, content):
    assert read(tmp_path, content) == ""


def test_a_key_that_looks_like_utf_16_keeps_its_bytes(tmp_path):
    assert read(tmp_path, b"k\0e\0y\0").encode() == b"k\0e\0y\0"


@pytest.mark.parametrize(
    "content", ["şifre".encode("cp1254"), "şifre".encode("utf-16")[:-1], "sifreş".encode()[:-1]]
)
def test_a_code_page_and_broken_text_are_refused(tmp_path, content):
    with pytest.raises(CannotStart, match=r"PISTI_SECRET_FILE: .* not text in UTF-8 or UTF-16"):
        read(tmp_path, content)
