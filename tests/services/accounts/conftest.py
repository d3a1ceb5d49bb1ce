import pytest

# Accounts, those that it hears or is audited against, and the door.
# No other service meets the events made up here.
_NEIGHBOURHOOD = ("accounts", "wallet", "table", "matchmaking", "chat", "integrity", "gateway")


@pytest.fixture
def start_accounts(start_system):
    return lambda **settings: start_system(services=_NEIGHBOURHOOD, **settings)


@pytest.fixture
async def site(start_accounts):
    return await start_accounts()


@pytest.fixture
async def site_on_either(either_url, start_accounts):
    return await start_accounts(postgres_url=either_url)
