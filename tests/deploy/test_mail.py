"""The Kustomize component for a site that sends mail."""

import shutil

import yaml

from tests.deploy.manifests import Overlay
from tests.deploy.tools import ROOT, output_of


def test_accounts_alone_can_reach_the_mail_server_also_beside_a_provider(tmp_path):
    dev = shutil.copytree(ROOT / "k8s", tmp_path / "k8s") / "overlays/dev"
    with (dev / "kustomization.yaml").open("a") as file:
        file.write("components: [../../components/sign-in-provider, ../../components/mail]\n")
    overlay = Overlay(list(yaml.safe_load_all(output_of("kubectl", "kustomize", str(dev)))))

    holders = {p for p in overlay.pods if ("smtp", "password") in overlay.secret_files(p).values()}
    policy = overlay.all("NetworkPolicy")["mail"]["spec"]
    assert holders == overlay.selected_by(policy["podSelector"]) == {"accounts"}
    settings = {one["name"]: one.get("value") for one in overlay.container("accounts")["env"]}
    files = overlay.secret_files("accounts")
    assert files[settings["PISTI_SMTP_PASSWORD_FILE"]] == ("smtp", "password")
    assert files[settings["PISTI_OIDC_CLIENT_SECRET_FILE"]] == ("oidc", "secret")
