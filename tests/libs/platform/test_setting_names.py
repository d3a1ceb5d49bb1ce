import re

import pytest

from docs.reference.settings_page import settings_classes
from pisti_wiring.setting_names import SETTINGS, unknown_among
from tests.deploy.tools import ROOT
from tests.support.processes import FAST, PistiUp, pisti


def test_the_list_has_exactly_the_settings_that_the_code_reads():
    names = {name.upper() for one in settings_classes() for name in one.model_fields}
    assert set(SETTINGS) == names, "List each setting in services/pisti_wiring/setting_names.py"
    assert len(SETTINGS) == len(names)


def test_no_name_in_the_manifests_or_in_compose_is_warned_of():
    files = [ROOT / "docker-compose.yml", *(ROOT / "k8s").rglob("*.[ye][an][mv]*")]
    names = {name for file in files for name in re.findall(r"PISTI_\w+", file.read_text())}
    assert "PISTI_KAFKA_SERVERS" in names
    assert unknown_among([*names, "PATH", "pisti_pace"]) == []


@pytest.mark.lengthy
def test_a_server_warns_of_a_mistyped_name_and_never_shows_its_value(tmp_path):
    server = PistiUp(tmp_path, FAST | {"PISTI_SIGNINGKEY": "a secret", "PISTI_XYZZY": "1"})
    server.start()
    server.stop()

    log = (tmp_path / "logs/up.log").read_text()
    assert (
        "PISTI_SIGNINGKEY is not a setting, and is ignored. Did you mean PISTI_SIGNING_KEY?" in log
    )
    assert 'PISTI_XYZZY is not a setting, and is ignored."' in log
    assert "a secret" not in log


@pytest.mark.lengthy
def test_the_warning_comes_before_the_error_that_the_mistake_causes():
    done = pisti("serve", "wallet", settings={"PISTI_KAFKA_SERVER": "broker:9092"})
    assert done.returncode == 2
    assert "Did you mean PISTI_KAFKA_SERVERS?" in done.stderr


def test_a_command_warns_too(tmp_path):
    done = pisti("audit", "--data", tmp_path, settings={"PISTI_DATABSE_URL": "postgresql://"})
    assert done.stderr.startswith("warning: PISTI_DATABSE_URL is not a setting")
