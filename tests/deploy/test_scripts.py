"""The scripts of k8s/. The one for kind needs a container engine, so it is only linted."""

import base64
import json
import os
import subprocess
from pathlib import Path

import pytest

from pisti_wiring.caller_keys import ensure_service_keys
from tests.deploy.apiserver import kube_apiserver
from tests.deploy.manifests import build
from tests.deploy.tools import ROOT, output_of, tool

NAMESPACE = "pisti-dev"
MADE_BY_OPERATORS = ("pisti-", "grpc-ca", "grpc-tls", "events-", "postgres-ca")


def test_shellcheck_finds_nothing():
    scripts = ["k8s/create-secrets", "k8s/kind/up", "tests/image/stand-in-bases", ".ci/run"]
    assert output_of("shellcheck", *scripts, "tests/image/run-in") == ""


def test_kind_gets_the_secrets_and_the_images_that_the_dev_overlay_asks_for():
    script, overlay = (ROOT / "k8s/kind/up").read_text(), build("dev")
    [namespace] = overlay.all("Namespace")
    [loaded] = [line.split() for line in script.splitlines() if line.startswith("kind load")]

    assert f"k8s/create-secrets {namespace} " in script
    assert {overlay.container(name)["image"] for name in overlay.pods} <= set(loaded)


@pytest.mark.cluster
def test_every_secret_that_a_pod_mounts_is_made_once(tmp_path):
    ensure_service_keys(keys := tmp_path / "keys")
    environment = os.environ | {
        "PATH": f"{Path(tool('kubectl')).parent}:{os.environ['PATH']}",
        "KUBECONFIG": str(tmp_path / "kubeconfig"),
        "KUBECACHEDIR": str(tmp_path / "cache"),
    }

    def create():
        command = [ROOT / "k8s/create-secrets", NAMESPACE, keys]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        listed = kubectl("get", "secrets", f"--namespace={NAMESPACE}", "--output=json").stdout
        return {
            (secret["metadata"]["name"], key): base64.b64decode(value)
            for secret in json.loads(listed)["items"]
            for key, value in secret["data"].items()
        }

    with kube_apiserver(tmp_path) as kubectl:
        first, second = create(), create()

    overlay = build("dev")
    mounted = {one for pod in overlay.pods for one in overlay.secret_files(pod).values()}
    ours = {one for one in mounted if not one[0].startswith(MADE_BY_OPERATORS)}
    assert ("signing-key", "signing.key") in ours
    assert ours <= first.keys()
    assert len(first["signing-key", "signing.key"]) == 64
    assert second == first
