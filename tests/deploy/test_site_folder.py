import re
import shutil

import yaml

from tests.deploy.manifests import Overlay
from tests.deploy.tools import ROOT, output_of


def test_the_manuals_overlay_gives_the_files_to_the_two_services_that_read_them(tmp_path):
    manual = (ROOT / "docs/site.md").read_text("utf-8")
    own = yaml.safe_load(re.search(r"```yaml\n(configMapGenerator.*?)```", manual, re.DOTALL)[1])
    shutil.copytree(ROOT / "k8s/base", tmp_path / "base")
    (tmp_path / "site").mkdir()
    for name in own["configMapGenerator"][0]["files"]:
        (tmp_path / name).write_text("ours")
    (tmp_path / "kustomization.yaml").write_text(yaml.dump(own | {"resources": ["base"]}))

    overlay = Overlay(list(yaml.safe_load_all(output_of("kubectl", "kustomize", tmp_path))))

    for service in ("gateway", "accounts"):
        container, volumes = overlay.container(service), overlay.pods[service]["spec"]["volumes"]
        [folder] = [one["value"] for one in container["env"] if one["name"] == "PISTI_SITE_FOLDER"]
        [mount] = [one for one in container["volumeMounts"] if one["mountPath"] == folder]
        [source] = [one["configMap"]["name"] for one in volumes if one["name"] == mount["name"]]
        assert overlay.all("ConfigMap")[source]["data"]["logo.svg"] == "ours"
