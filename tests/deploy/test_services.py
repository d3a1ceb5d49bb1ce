import pytest

from deploy.process import LaunchError
from deploy.services import ServiceProcesses, is_healthy

pytestmark = [pytest.mark.cluster, pytest.mark.slow]


def test_a_service_can_be_killed_restarted_and_doubled(kafka_servers, postgres_url, tmp_path):
    with ServiceProcesses(kafka_servers, postgres_url, tmp_path) as services:
        first = services.replica("table")
        services.kill("table")
        assert not is_healthy(first.ops_port)
        services.restart("table")
        second = services.add_replica("table")
        assert is_healthy(first.ops_port) and is_healthy(second.ops_port)
    assert not any(replica.running for replica in services)


def test_one_service_that_cannot_start_stops_them_all(kafka_servers, postgres_url, tmp_path):
    services = ServiceProcesses(kafka_servers, postgres_url, tmp_path, {"PISTI_SIGNING_KEY": "x"})
    with pytest.raises(LaunchError, match=r"(?is)ended with status.*signing.key"):
        services.start()
    assert not any(replica.running for replica in services)
