"""The Kustomize component for a site that archives to a bucket."""

import shutil

import yaml

from pisti_wiring.services import stored_services
from tests.deploy.manifests import Overlay
from tests.deploy.tools import ROOT, output_of


def test_the_pods_that_reach_a_database_reach_the_bucket_and_no_others_do(tmp_path):
    dev = shutil.copytree(ROOT / "k8s", tmp_path / "k8s") / "overlays/dev"
    with (dev / "kustomization.yaml").open("a") as file:
        file.write("components: [../../components/archive]\n")
    overlay = Overlay(list(yaml.safe_load_all(output_of("kubectl", "kustomize", str(dev)))))

    holders = {p for p in overlay.pods if ("archive", "secret") in overlay.secret_files(p).values()}
    policy = overlay.all("NetworkPolicy")["archive"]["spec"]
    assert holders == {*stored_services(), "console", "migrate"}
    assert holders == overlay.selected_by(policy["podSelector"])
    for pod in holders:
        settings = {one["name"]: one.get("value") for one in overlay.container(pod)["env"]}
        file = settings["PISTI_ARCHIVE_SECRET_KEY_FILE"]
        assert overlay.secret_files(pod)[file] == ("archive", "secret")
