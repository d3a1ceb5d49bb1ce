import uuid
from typing import Any, NamedTuple

import pytest
from obstore.store import LocalStore

from deploy.process import MissingProgram
from tests.archive.s3_server import LocalS3
from tests.libs.platform.conftest import open_database
from tests.servers import lacking

__all__ = ["open_database"]


class Site(NamedTuple):
    """Where a test's archive is."""

    settings: dict[str, Any]
    store: Any

    def names(self, prefix=None):
        return sorted(one["path"] for one in self.store.list(prefix).collect())

    def read(self, name):
        return bytes(self.store.get(name).bytes())

    def flip_a_bit(self, name):
        content = self.read(name)
        self.store.put(name, content[:-9] + bytes([content[-9] ^ 1]) + content[-8:])


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    try:
        server = LocalS3(tmp_path_factory.mktemp("s3"))
    except MissingProgram as missing:
        lacking(str(missing))
    yield server
    server.kill()


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "eski maçlar"
    return Site({"archive_url": str(path)}, LocalStore(path, mkdir=True))


@pytest.fixture
def bucket(s3_server):
    s3_server.start()
    prefix = f"club/{uuid.uuid4().hex}"
    return Site(s3_server.settings(prefix), s3_server.store(prefix))


@pytest.fixture(params=["folder", "bucket"])
def either_place(request):
    return request.getfixturevalue(request.param)
