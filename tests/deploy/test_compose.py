from pathlib import Path

import pytest
import yaml

from pisti_wiring.rights import CALLS
from pisti_wiring.services import SERVICES
from tests.containers import KAFKA_IMAGE, POSTGRES_IMAGE
from tests.deploy.tools import ROOT, run_tool

CONTAINERS = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_compose_accepts_the_file_without_a_warning():
    checked = run_tool("docker-compose", "config", "--quiet")
    assert (checked.returncode, checked.stderr) == (0, "")


@pytest.mark.parametrize("service", SERVICES)
def test_every_service_has_a_container_of_its_name(service):
    assert CONTAINERS[service]["command"] == ["serve", service]


def test_only_the_gateway_is_published_and_only_on_loopback():
    published = {name: c["ports"] for name, c in CONTAINERS.items() if "ports" in c}
    assert published == {"gateway": ["127.0.0.1:${PORT:-8000}:8000"]}


def test_every_secret_file_is_generated_and_mounted_where_it_is_read():
    _, keys = CONTAINERS["keys"]["command"]
    generated = dict.fromkeys(CONTAINERS["secrets"]["command"], CONTAINERS["secrets"])
    for file in ("callers", *(f"{service}.key" for service in SERVICES)):
        generated[f"{keys}/{file}"] = CONTAINERS["keys"]

    for container in CONTAINERS.values():
        for name, path in container.get("environment", {}).items():
            if name.endswith("_FILE"):
                volumes = generated[path]["volumes"]
                [volume] = [v for v in volumes if v.endswith(f":{Path(path).parent}")]
                assert f"{volume}:ro" in container["volumes"]


@pytest.mark.parametrize("service", [service for service in SERVICES if CALLS[service]])
def test_a_service_that_calls_others_has_its_own_key(service):
    assert CONTAINERS[service]["environment"]["PISTI_CALLER_KEY_FILE"].endswith(f"/{service}.key")


def test_tests_and_compose_use_the_same_servers():
    assert CONTAINERS["kafka"]["image"] == KAFKA_IMAGE
    assert CONTAINERS["postgres"]["image"] == POSTGRES_IMAGE
    version = KAFKA_IMAGE.partition(":")[2]
    assert f"<version>{version}</version>" in (ROOT / "deploy/kafka-jars/pom.xml").read_text()
