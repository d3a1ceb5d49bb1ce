import pytest

from tests.services.inbox.push.stand_in import PushService


@pytest.fixture
async def service():
    async with PushService() as started:
        yield started


@pytest.fixture
async def system(start_system, service):
    return await start_system(push_hosts=service.host)


@pytest.fixture
async def system_on_either(either_url, start_system, service):
    return await start_system(postgres_url=either_url, push_hosts=service.host)
