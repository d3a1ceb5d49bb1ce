import pytest

from tests.support import provider as providers


@pytest.fixture
async def provider(tmp_path):
    async with providers.running(tmp_path) as started:
        yield started


@pytest.fixture
def start_studio(start_accounts, provider):
    """Starts a site that has the provider."""

    async def start(**settings):
        provider.keep_time_with(site := await start_accounts(**provider.settings | settings))
        return site

    return start


@pytest.fixture
async def studio(start_studio):
    return await start_studio()


@pytest.fixture
async def studio_on_either(either_url, start_studio):
    return await start_studio(postgres_url=either_url)
