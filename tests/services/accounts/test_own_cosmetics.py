import pytest

from pisti_platform.settings import CannotStart
from tests.services.accounts.staking import DAY, report_xp, set_vip
from tests.services.gateway.site.folders import a_club, folder_of, svg

CHOOSE = "/v1/me/cosmetics"


@pytest.fixture
async def club(start_accounts, tmp_path):
    return await start_accounts(site_folder=a_club(tmp_path))


async def test_the_operators_frames_follow_the_built_in_ones_and_show_at_the_table(club):
    ada, can = await club.table(dealt=False)
    frames = (await ada.get(CHOOSE))["frames"]

    await ada.post(CHOOSE, frame=" Anchor ")

    assert [one["id"] for one in frames[-3:]] == ["sultan", "anchor", "admiral"]
    assert frames[-2]["name"] == {"tr": "Çapa", "en": "Anchor"}
    assert {seat["frame"] for seat in (await can.state())["seats"]} == {"anchor", "plain"}


async def test_one_that_needs_a_level_and_vip_needs_both(club):
    ada = await club.sign_up()
    await set_vip(ada, club.clock.now_ms() + DAY * 1000)

    refusal = await ada.call("POST", CHOOSE, {"frame": "admiral"})
    assert (refusal.status, refusal.body["detail"]) == (403, "Amiral needs level 3 and VIP.")
    assert await ada.refused(CHOOSE, card_back="waves") == (403, "cosmetic_locked")

    await report_xp(ada, 10_000)
    worn = await ada.post(CHOOSE, frame="admiral", card_back="waves")
    assert (worn["frame"], worn["card_back"]) == ("admiral", "waves")


async def test_one_that_is_removed_gives_way_to_the_plain_one_until_it_is_back(club, tmp_path):
    ada = await club.guest()
    await ada.post(CHOOSE, frame="anchor")

    await club.restart(site_folder=None)
    assert (await ada.get("/v1/me"))["frame"] == "plain"
    assert await ada.refused(CHOOSE, frame="anchor") == (422, "invalid_request")

    await club.restart(site_folder=a_club(tmp_path))
    assert (await ada.get("/v1/me"))["frame"] == "anchor"


async def test_the_operators_back_can_be_the_one_that_everybody_starts_with(
    start_accounts, tmp_path
):
    listed = '[card_backs.classic]\nname = "Kulüp"\npicture = "club.svg"'
    folder = folder_of(tmp_path, {"cosmetics.toml": listed, "club.svg": svg()})
    ada = await (await start_accounts(site_folder=folder)).guest()

    first = (await ada.get(CHOOSE))["card_backs"][0]

    assert (first["name"]["tr"], first["worn"]) == ("Kulüp", True)
    assert [one["id"] for one in (await ada.get("/v1/site"))["card_backs"]] == ["classic"]


async def test_accounts_does_not_start_on_a_folder_that_it_cannot_read(start_system, tmp_path):
    with pytest.raises(CannotStart, match="PISTI_SITE_FOLDER: cannot read"):
        await start_system(services=["accounts"], site_folder=tmp_path / "missing")
