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
    rule.check("ş" * 12, "password")
    with pytest.raises(Invalid, match="weak_password: A long password has 12 to 1024 characters"):
        rule.check(password, "password")
