import pytest
from yarl import URL

from pisti_platform.storage.postgres import PostgresDatabase
from tests.servers import new_database
from tests.support.shortcuts import migrate_all


@pytest.fixture(scope="session")
def migrated_template(postgres_server):
    with new_database(postgres_server) as url:
        migrate_all(lambda service: PostgresDatabase(service, url, None, None))
        yield URL(url).name


@pytest.fixture
def postgres_url(postgres_server, migrated_template):
    """A new database, as `pisti migrate` leaves it."""
    with new_database(postgres_server, migrated_template) as url:
        yield url


@pytest.fixture
def empty_postgres_url(postgres_server):
    """For a cluster, in which each service's own role must own its schema."""
    with new_database(postgres_server) as url:
        yield url
