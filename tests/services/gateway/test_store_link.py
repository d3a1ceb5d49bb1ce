import pytest

from pisti_gateway.store_link import StoreSettings
from pisti_platform.settings import CannotStart, load

STORE = "https://shop.example.org/çip?player={account_id}"
PATH = "/v1/wallet/store"


async def test_there_is_no_store_unless_the_operator_has_one(system):
    assert await (await system.sign_up()).get(PATH) == {"url": None, "withheld_until_ms": None}


async def test_an_open_wallet_loses_the_link_for_a_break_and_regains_it(start_system):
    system = await start_system(store_url=f" {STORE} ")
    ada = await system.sign_up()
    link = STORE.format(account_id=ada.account_id)
    line = await ada.open_line()
    assert (await line.watch("store"))["value"]["url"] == link

    until_ms = (await ada.post("/v1/me/break", days=1))["break_until_ms"]
    withheld = await line.shows("store", lambda store: not store["url"])
    assert withheld["withheld_until_ms"] == until_ms

    await system.jump(86_400)
    await system.advance(5)
    await line.shows("store", lambda store: store["url"] == link)


async def test_neither_an_exclusion_nor_an_outage_lets_the_link_through(start_system):
    system = await start_system(store_url=STORE)
    ada = await system.sign_up()
    await ada.post("/v1/me/break", days=1)
    until_ms = (await ada.post("/v1/me/exclusion", months=6))["excluded_until_ms"]

    assert await ada.get(PATH) == {"url": None, "withheld_until_ms": until_ms}
    system.databases["accounts"].is_down = True
    assert (await ada.call("GET", PATH)).status == 503


@pytest.mark.parametrize(
    "typed",
    [
        "javascript:alert(1)",
        "shop.example.org",
        "https://",
        "https://a:b@x.org",
        "https://x.org/{id}",
    ],
)
def test_an_address_that_is_no_plain_link_stops_the_start(typed):
    with pytest.raises(CannotStart, match="PISTI_STORE_URL"):
        load(StoreSettings, {"store_url": typed})
