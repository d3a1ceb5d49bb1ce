import pytest

from tests.services.integrity import office
from tests.support.mail_server import MailServer


@pytest.fixture
async def admin(site):
    return await office.first_admin(site)


@pytest.fixture
async def post():
    async with MailServer() as server:
        yield server


@pytest.fixture
async def mailing(post, start_accounts):
    return await start_accounts(**post.settings)
