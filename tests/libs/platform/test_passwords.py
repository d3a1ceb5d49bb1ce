import unicodedata

import pytest

from pisti_platform.password_rules import PasswordRule
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Invalid

PASSWORD = "şifreli bir söz"
DECOMPOSED = unicodedata.normalize("NFD", PASSWORD)
# As an installation has it on disk.
STORED = (
    "$argon2id$v=19$m=19456,t=2,p=1$hF/NPwKB3zZLNxOhHGM8ZA$"
    "ornGmECYkxtwzOPQ7lFpan32i4PcFjE6YNK3X05mY7s"
)


@pytest.fixture
async def passwords():
    yield (made := Passwords())
    await made.close()


async def test_a_stored_hash_takes_its_password_however_a_keyboard_composes_it(passwords):
    tried = (PASSWORD, DECOMPOSED, "sifreli bir soz", f"{PASSWORD} ")
    assert [await passwords.verify(one, STORED) for one in tried] == [True, True, False, False]
    assert await passwords.verify(PASSWORD, await passwords.hash(DECOMPOSED))


async def test_no_password_opens_an_account_that_has_none(passwords):
    assert [await passwords.verify(one, None) for one in ("", PASSWORD)] == [False, False]


@pytest.mark.parametrize("password", [unicodedata.normalize("NFD", "ş" * 11), "a" * 1025])
def test_a_length_counts_composed_letters(password):
    rule = PasswordRule(12, "A long password")
    rule.check("şu şişe şaşı", "password")
    with pytest.raises(Invalid, match="weak_password: A long password has 12 to 1024 characters"):
        rule.check(password, "password")


@pytest.mark.parametrize(
    "password",
    [
        *("password", "Password123", "12345678", "qwertyuiop", "iloveyou", "P@ssw0rd"),
        *("00000000", "987654321", "123123123", "abcdefgh", "123456789012", " " * 8),
        *("şifre123", "GALATASARAY1905", "Fenerbahçe", "seni seviyorum", "İstanbul34"),
    ],
)
def test_a_common_password_is_refused_however_it_is_typed(password):
    with pytest.raises(Invalid) as refused:
        PasswordRule(8).check(password, "password")
    assert refused.value.facts == {"field": "password", "fault": "common"}


@pytest.mark.parametrize("password", ["Gülşen_1990", "GÜLŞEN_1990", " gulsen_1990 "])
def test_the_username_is_refused_however_it_is_typed(password):
    with pytest.raises(Invalid) as refused:
        PasswordRule(8).check(password, "password", "Gülşen_1990")
    assert refused.value.facts["fault"] == "same_as_name"


@pytest.mark.parametrize(
    "password", ["çay ve simit", "k7#pQ2xa", "Gülşen_1990 ve vale", "密码很长很长很长", "x" * 1024]
)
def test_any_other_password_will_do(password):
    assert PasswordRule(8).check(password, "password", "Gülşen_1990") is None


def test_a_password_of_many_symbols_is_spared_the_slow_estimate(monkeypatch):
    monkeypatch.setattr("zxcvbn.zxcvbn", lambda _: pytest.fail("It was estimated."))
    PasswordRule(8).check("4@8({[<369&!1|7$5+%2", "password")
