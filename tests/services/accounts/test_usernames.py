import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_accounts.identity.rules.usernames import folded, is_reserved, read_username, skeleton
from pisti_platform.refusals import Invalid

TURKISH = ["İrem", "Işıl", "Çağrı", "Gökçe_35", "ŞÜKRÜ", "Kâzım", "Su", "ığüşöç"]


@pytest.mark.parametrize("name", TURKISH)
def test_a_turkish_name_is_kept_as_typed(name):
    assert read_username(name) == name


@pytest.mark.parametrize("name", TURKISH)
def test_decomposed_letters_and_stray_spaces_give_the_same_name(name):
    assert read_username(f" {unicodedata.normalize('NFD', name)}\n") == name


def test_full_width_letters_are_the_ordinary_ones():
    assert read_username("Ａｌｉ１") == "Ali1"


@pytest.mark.parametrize("typed", ["irem", "IREM", "İREM", "ırem", "İrem".lower()])
def test_all_four_turkish_is_count_as_one_letter(typed):
    assert folded(read_username(typed)) == folded("İrem")


@pytest.mark.parametrize(
    "name",
    [
        "\u0410li",  # a Cyrillic A
        "\u039fkan",  # a Greek O
        "\U0001d400li",  # a mathematical A
        "Al\u200bi",
        "Al\u202ei",
        "Ali\u0301",
        "Al\0i",
        "Al\ni",
        "Ali Veli",
        "<b>Ali",
        "Ali🙂",
        "٣٤",
        "",
        "A",
        "a" * 33,
        "a" * 10_000,
    ],
    ids=lambda name: ascii(name[:12]),
)
def test_other_alphabets_hidden_characters_and_wrong_lengths_are_refused(name):
    with pytest.raises(Invalid, match="invalid_username"):
        read_username(name)


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Ali", "AIi"),
        ("Ali", "A1i"),
        ("Ali", "ALİ"),
        ("Okan", "0kan"),
        ("Kazim", "Kâzım"),
        ("Emre", "Ernre"),
        ("Wolf", "VVolf"),
    ],
)
def test_look_alikes_share_a_skeleton(name, twin):
    assert skeleton(name) == skeleton(twin)


@pytest.mark.parametrize(("one", "other"), [("Şule", "Sule"), ("Gül", "Gul"), ("Ali1", "Ali2")])
def test_names_that_read_differently_do_not(one, other):
    assert skeleton(one) != skeleton(other)


@pytest.mark.parametrize("name", ["admin", "ADMİN", "Adrnin", "PİŞTİ", "Supp0rt"])
def test_staff_names_are_reserved_with_their_look_alikes(name):
    assert is_reserved(name)


@given(st.text(max_size=40) | st.text("aIıİişS\u0307\u0327Ａ_1 ", max_size=8))
def test_any_text_is_refused_or_gives_a_name_that_reads_as_itself(text):
    try:
        name = read_username(text)
    except Invalid as refusal:
        assert refusal.code == "invalid_username"
    else:
        assert read_username(name) == name
