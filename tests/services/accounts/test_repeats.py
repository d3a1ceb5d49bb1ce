"""A player whose answer was lost sends the same request again."""

import asyncio

from pisti_contracts import accounts_pb2 as pb
from tests.services.accounts.staking import published
from tests.services.accounts.test_friends import REQUESTS, ask, named
from tests.support.players import PASSWORD, registration

CHANGE = {"current_password": PASSWORD, "new_password": "yeni bir parola"}
WRONG = (403, "wrong_password")


async def sign_in(site, password):
    entered = await site.visitor().post("/v1/sessions", username="Ada", password=password)
    return site.visitor(entered["token"])


async def test_a_repeated_password_change_succeeds_and_ends_no_session_again(site_on_either):
    ada = await site_on_either.sign_up(username="Ada")
    await asyncio.gather(*(ada.post("/v1/me/password", **CHANGE) for _ in range(2)))
    phone = await sign_in(site_on_either, CHANGE["new_password"])

    await ada.post("/v1/me/password", **CHANGE)

    assert (await phone.get("/v1/me"))["username"] == "Ada"


async def test_only_both_passwords_of_the_last_change_pass_for_a_repeat(site):
    ada = await site.sign_up(username="Ada")
    guess = {"current_password": "bir tahmin", "new_password": PASSWORD}
    assert await ada.refused("/v1/me/password", **guess) == WRONG

    await ada.post("/v1/me/password", **CHANGE)
    for half in ({"current_password": "bir tahmin"}, {"new_password": "başka bir parola"}):
        assert await ada.refused("/v1/me/password", **CHANGE | half) == WRONG

    await ada.post(
        "/v1/me/password", current_password=CHANGE["new_password"], new_password="üçüncü parola"
    )
    assert await ada.refused("/v1/me/password", **CHANGE) == WRONG


async def test_a_repeated_upgrade_succeeds_and_registers_once(site_on_either):
    guest, form = await site_on_either.guest(), registration(username="Ada", gender="female")
    answers = await asyncio.gather(*(guest.post("/v1/me/upgrade", **form) for _ in range(3)))
    answers.append(await guest.post("/v1/me/upgrade", **form))

    assert answers == [await guest.get("/v1/me")] * 4
    assert len(await published(site_on_either, pb.AccountRegistered)) == 1


async def test_an_upgrade_that_differs_in_any_field_is_no_repeat(site):
    guest, form = await site.guest(), registration(username="Ada")
    await guest.post("/v1/me/upgrade", **form)
    for change in (
        {"username": "Can"},
        {"password": "başka bir parola"},
        {"birth_date": "1980-01-01"},
        {"gender": "female"},
    ):
        assert await guest.refused("/v1/me/upgrade", **form | change) == (409, "not_a_guest")


async def test_an_upgrade_gives_no_more_guesses_at_a_password_and_a_guest_spends_none(
    start_accounts,
):
    site = await start_accounts(rate_limits=True)
    guest = await site.guest()
    for _ in range(11):
        taken = await guest.refused("/v1/me/upgrade", **registration(username="admin"))
        assert taken == (409, "username_taken")
    await guest.post("/v1/me/upgrade", **registration(username="Ada"))

    guess = registration(username="Ada", password="bir tahmin")
    answers = [await guest.refused("/v1/me/upgrade", **guess) for _ in range(11)]
    assert answers == [(409, "not_a_guest")] * 10 + [(429, "rate_limited")]
    assert await guest.refused("/v1/me/password", **CHANGE) == (429, "rate_limited")


async def test_the_other_writes_of_an_account_answer_a_repeat_as_they_did_the_first(site):
    ada, can, ece = await named(site, "Ada", "Can", "Ece")
    accepted, declined = await ask(can, "Ada"), await ask(ece, "Ada")
    for method, path, body in (
        ("POST", "/v1/me/terms", {"version": 1}),
        ("POST", "/v1/me/cosmetics", {"frame": "plain"}),
        ("POST", "/v1/me/limit", {"amount": 500}),
        ("POST", "/v1/me/limit", {"amount": 900}),
        ("POST", "/v1/me/break", {"days": 1}),
        ("POST", "/v1/me/exclusion", {"months": 6}),
        ("POST", "/v1/me/deletion", {"password": PASSWORD}),
        ("DELETE", "/v1/me/deletion", None),
        ("POST", REQUESTS, {"username": "DemliÇay34"}),
        ("POST", f"{REQUESTS}/{accepted}/accept", None),
        ("DELETE", f"{REQUESTS}/{declined}", None),
    ):
        first, again = [await ada.call(method, path, body) for _ in range(2)]
        assert (first.status, again.status, again.body) == (200, 200, first.body), path
