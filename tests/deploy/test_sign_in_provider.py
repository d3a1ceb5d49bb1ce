"""The Kustomize component for a site with an OpenID Connect provider."""

import shutil

import yaml

from tests.deploy.manifests import Overlay, build
from tests.deploy.tools import ROOT, output_of


def test_only_accounts_gets_the_clients_secret_and_a_way_out(tmp_path):
    production = shutil.copytree(ROOT / "k8s", tmp_path / "k8s") / "overlays/production"
    with (production / "kustomization.yaml").open("a") as file:
        file.write("components: [../../components/sign-in-provider]\n")
    overlay = Overlay(list(yaml.safe_load_all(output_of("kubectl", "kustomize", str(production)))))

    settings = {one["name"]: one.get("value") for one in overlay.container("accounts")["env"]}
    added = {settings["PISTI_OIDC_CLIENT_SECRET_FILE"]: ("oidc", "secret")}
    for pod in overlay.pods:
        before = build("production").secret_files(pod)
        assert overlay.secret_files(pod) == before | (added if pod == "accounts" else {})
    policy = overlay.all("NetworkPolicy")["sign-in-provider"]
    assert policy["metadata"]["namespace"] == "pisti"
    assert overlay.selected_by(policy["spec"]["podSelector"]) == {"accounts"}
