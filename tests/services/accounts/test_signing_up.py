import asyncio

import pytest

from pisti_accounts.identity.rules import usernames
from pisti_contracts import accounts_pb2 as pb
from pisti_contracts.interfaces import AccountsService
from pisti_platform.passwords import Passwords
from tests.services.accounts.staking import code, jump_to, published
from tests.support.players import PASSWORD, registration


async def refused(site, **changes):
    return await site.visitor().refused("/v1/accounts", **registration(**changes))


async def test_a_new_account_is_at_level_one_with_the_first_frame(site):
    irem = await site.sign_up(username="İrem", gender=" Female ")
    assert await irem.get("/v1/me") == {
        "account_id": irem.account_id,
        "username": "İrem",
        "guest": False,
        "has_password": True,
        "gender": "female",
        "terms_version": 1,
        "terms_current": True,
        "vip": False,
        "vip_until_ms": None,
        "level": 1,
        "xp": 0,
        "level_xp": 0,
        "next_level_xp": 100,
        "frame": "plain",
        "card_back": "classic",
        "avatar": None,
        "profile_hidden": False,
        "refuses_onlookers": False,
    }


async def test_a_name_that_looks_like_a_taken_one_is_refused(site_on_either):
    await site_on_either.sign_up(username="Ali")
    for twin in ("Ali", "ali", "ALİ", "AIi", "A1ı", "Ａｌｉ", "admin"):
        assert await refused(site_on_either, username=twin) == (409, "username_taken"), twin
    assert await refused(site_on_either, username="\u0410li") == (422, "invalid_username")


async def test_one_comes_of_age_at_midnight_in_istanbul(site):
    await jump_to(site, "2026-03-04T20:59:59.999+00:00")
    assert await refused(site, birth_date="2008-03-05") == (422, "underage")
    await jump_to(site, "2026-03-04T21:00:00+00:00")
    assert await refused(site, birth_date="2008-03-05") == (201, None)


async def test_somebody_born_on_a_leap_day_comes_of_age_on_the_first_of_march(site):
    await jump_to(site, "2030-02-28T23:59:00+03:00")
    assert await refused(site, birth_date="2012-02-29") == (422, "underage")
    await site.jump(60)
    assert await refused(site, birth_date="2012-02-29") == (201, None)


async def test_an_operator_may_ask_for_a_higher_age_and_the_terms_say_so(start_accounts):
    site = await start_accounts(adult_age=21)
    assert await refused(site, birth_date="2006-01-01") == (422, "underage")
    terms = await site.visitor().get("/v1/terms")
    assert terms["adult_age"] == 21
    assert "be 21 or older" in terms["text"]["en"]
    assert "21 yaşını" in terms["text"]["tr"]


async def test_a_bad_registration_names_its_cause_and_stores_nothing(site_on_either):
    for field, value, expected in [
        ("username", "Al\0i", "invalid_username"),
        ("username", 7, "invalid_request"),
        ("password", "kısa", "weak_password"),
        ("password", "s\u0327" * 4, "weak_password"),
        ("password", "x" * 1025, "weak_password"),
        ("birth_date", "23.04.1990", "invalid_request"),
        ("birth_date", "1990-02-30", "invalid_request"),
        ("birth_date", "1990-04-23\0", "invalid_request"),
        ("birth_date", "2999-01-01", "invalid_request"),
        ("birth_date", "0001-01-01", "invalid_request"),
        ("birth_date", None, "invalid_request"),
        ("gender", "fe\0male", "invalid_request"),
        ("accept_terms", "true", "invalid_request"),
    ]:
        body = registration(**{"username": "Ali", field: value})
        answer = await site_on_either.visitor().call("POST", "/v1/accounts", body)
        assert (answer.refusal, answer.body["field"]) == ((422, expected), field), value
    assert await refused(site_on_either, accept_terms=False) == (422, "terms_required")
    assert await published(site_on_either, pb.AccountRegistered) == []
    assert await refused(site_on_either, username="Ali") == (201, None)


async def test_an_id_with_a_nul_in_it_is_merely_unknown(site_on_either):
    accounts, nul = site_on_either.client(AccountsService), "a\0b"
    accept = pb.AcceptTermsRequest(account_id=nul, version=1)
    assert await code(accounts.accept_terms(accept)) == "account_not_found"
    assert (
        await code(accounts.get_account(pb.GetAccountRequest(account_id=nul)))
        == "account_not_found"
    )
    assert (
        await code(accounts.check_session(pb.CheckSessionRequest(session_id=nul)))
        == "unauthenticated"
    )
    assert await code(accounts.sign_out(pb.SignOutRequest(session_id=nul))) is None
    assert not (await accounts.list_profiles(pb.ListProfilesRequest(account_ids=[nul]))).profiles


async def test_of_all_who_race_for_one_name_exactly_one_gets_it(site_on_either):
    site = site_on_either
    guests = [await site.guest() for _ in range(4)]
    answers = await asyncio.gather(
        *(refused(site, username=name) for name in ("Işıl", "işil", "IŞIL", "lşıl")),
        *(guest.refused("/v1/me/upgrade", **registration(username="Işıl")) for guest in guests),
    )
    assert [code for _, code in answers].count(None) == 1
    assert answers.count((409, "username_taken")) == 7
    assert len(await published(site, pb.AccountRegistered)) == 1


async def test_a_guest_must_confirm_age_and_accept_the_terms(site):
    visitor = site.visitor()
    assert await visitor.refused("/v1/guests", adult=False, accept_terms=True) == (422, "underage")
    assert await visitor.refused("/v1/guests", adult=True, accept_terms=False) == (
        422,
        "terms_required",
    )


async def test_a_guest_becomes_a_full_account_and_loses_nothing(site):
    guest = await site.guest()
    await guest.post("/v1/me/limit", amount=700)
    assert (await guest.get("/v1/me"))["guest"]
    assert await published(site, pb.AccountRegistered) == []

    me = await guest.post("/v1/me/upgrade", **registration(username="Gökçe", gender="female"))

    assert (me["account_id"], me["guest"], me["gender"]) == (guest.account_id, False, "female")
    assert (await guest.get("/v1/me/protection"))["monthly_limit"] == 700
    again = await site.visitor().post("/v1/sessions", username="gökçe", password=PASSWORD)
    assert again["account_id"] == guest.account_id


async def test_a_guest_may_keep_their_nickname(site):
    guest = await site.guest()
    nickname = (await guest.get("/v1/me"))["username"]
    me = await guest.post("/v1/me/upgrade", **registration(username=nickname))
    assert me["username"] == nickname


async def test_a_guest_upgrades_once_however_many_tabs_ask(site_on_either):
    guest = await site_on_either.guest()
    answers = await asyncio.gather(
        *(guest.refused("/v1/me/upgrade", **registration()) for _ in range(4))
    )
    assert sorted(answers) == [(200, None)] + [(409, "not_a_guest")] * 3
    assert len(await published(site_on_either, pb.AccountRegistered)) == 1


async def test_a_gender_cannot_be_stated_later(site):
    player = await site.sign_up()
    again = registration(gender="female")
    assert await player.refused("/v1/me/upgrade", **again) == (409, "not_a_guest")
    assert (await player.get("/v1/me"))["gender"] is None


async def test_the_operator_may_publish_community_rules_beside_the_terms(start_accounts, tmp_path):
    for name, text in {"tr": "Şartlar", "en": "Terms", "community.tr": "Küfür yok."}.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    site = await start_accounts(terms_folder=tmp_path)
    assert (await site.visitor().get("/v1/terms"))["community_rules"] == {"tr": "Küfür yok."}


async def test_a_birth_date_that_cannot_be_is_refused_with_its_fault(site):
    await jump_to(site, "2026-03-04T21:00:00+00:00")
    guest = await site.guest()
    faults = {"2026-03-06": "future", "1895-03-05": "too_old", "5 Mart": "not_a_date"}
    for born, fault in faults.items():
        for path in ("/v1/accounts", "/v1/me/upgrade"):
            answer = await guest.call("POST", path, registration(birth_date=born))
            assert (answer.refusal, answer.body["fault"]) == ((422, "invalid_request"), fault)


async def test_a_forbidden_name_is_refused_with_its_fault_before_any_hashing(site, monkeypatch):
    guest = await site.guest()
    await site.sign_up(username="Işık_Sikkeci")
    monkeypatch.delattr(Passwords, "hash")
    faults = {"siktir_git": "abuse", "cip_satilir_05550000000": "spam", "Pisti_Destek": "staff"}
    for name, fault in faults.items():
        for path in ("/v1/accounts", "/v1/me/upgrade"):
            answer = await guest.call("POST", path, registration(username=name))
            assert (answer.refusal, answer.body["fault"]) == ((422, "username_not_allowed"), fault)


async def test_an_account_that_has_a_forbidden_name_signs_in_and_is_found_as_before(site):
    friend = await site.sign_up()
    with pytest.MonkeyPatch.context() as before_the_rule:
        before_the_rule.setattr(usernames, "judge_name", lambda _: None)
        await site.sign_up(username="siktir_git")
    assert await site.visitor().post("/v1/sessions", username="siktir_git", password=PASSWORD)
    assert await friend.post("/v1/friends/requests", username="siktir_git")
