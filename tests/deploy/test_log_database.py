"""The Kustomize component for a second server of table logs."""

import shutil
from urllib.parse import parse_qs, urlsplit

import yaml

from tests.deploy.manifests import Overlay
from tests.deploy.tools import ROOT, output_of


def test_the_table_service_and_the_commands_alone_reach_the_second_server(tmp_path):
    production = shutil.copytree(ROOT / "k8s", tmp_path / "k8s") / "overlays/production"
    with (production / "kustomization.yaml").open("a") as file:
        file.write("components: [../../components/log-database]\n")
    overlay = Overlay(list(yaml.safe_load_all(output_of("kubectl", "kustomize", str(production)))))

    clients = overlay.selected_by(
        overlay.all("NetworkPolicy")["logs-1-clients"]["spec"]["podSelector"]
    )
    roles = overlay.all("Cluster")["logs-1"]["spec"]["managed"]["roles"]
    secrets = {role["name"]: role["passwordSecret"]["name"] for role in roles}
    assert clients == {"table", "console", "migrate"}
    for pod in clients:
        settings = {one["name"]: one.get("value") for one in overlay.container(pod)["env"]}
        url, files = urlsplit(settings["PISTI_TABLE_DATABASE_URLS"]), overlay.secret_files(pod)
        assert files[parse_qs(url.query)["sslrootcert"][0]] == ("logs-1-ca", "ca.crt")
        secret, _ = files[settings["PISTI_DATABASE_PASSWORD_FILE"]]
        assert secret == secrets[url.username]
