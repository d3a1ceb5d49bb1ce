"""Runs an overlay's containers as processes. Only addresses and mount paths are changed."""

import re
import subprocess
from pathlib import Path

from deploy.ports import LOOPBACK, free_port
from deploy.process import LocalServer, ServerProcess
from deploy.services import is_healthy
from tests.deploy.tools import ROOT
from tests.support.processes import PISTI

POD_IP = "the pod's address"
ENTRY_POINTS = {
    "pisti": [PISTI],
    "pisti-janus": [ROOT / "deploy/janus/start", ROOT / "services/pisti_chat/voice/janus_config"],
}


class Node:
    """`secrets` holds each Secret's keys. `names` gives a `host:port` that is no pod's its own."""

    def __init__(self, folder: Path, overlay, secrets, names):
        self.folder = folder
        self.overlay = overlay
        self.secrets = secrets
        self.pods = {name: Pod(self, name) for name in overlay.pods}
        self.names = dict(names)
        for name, service in overlay.all("Service").items():
            if service["spec"].get("type") == "LoadBalancer":
                continue
            [pod] = overlay.selected_by({"matchLabels": service["spec"]["selector"]})
            for port in service["spec"]["ports"]:
                target = self.pods[pod].ports[port.get("targetPort", port["port"])]
                self.names[f"{name}:{port['port']}"] = f"{LOOPBACK}:{target}"


class Pod(LocalServer):
    def __init__(self, node, name):
        self.name = name
        self.log_file = node.folder / "logs" / f"{name}.log"
        self._node = node
        self._root = node.folder / name
        self._container = node.overlay.container(name)
        # By name and by number.
        self.ports = {}
        for port in self._container.get("ports", ()):
            self.ports[port["name"]] = self.ports[port["containerPort"]] = free_port()

    def environment(self):
        """Nothing is inherited, and the pod's secrets are in place once this returns."""
        for path, (secret, key) in self._node.overlay.secret_files(self.name).items():
            file = self._root / path.lstrip("/")
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(self._node.secrets[secret][key])
        for folder in ("tmp", "site"):
            (self._root / folder).mkdir(exist_ok=True)
        declared = {name: self._on_loopback(name, text) for name, text in self._declared().items()}
        return declared | {"TMPDIR": str(self._root / "tmp")}

    def run(self, *arguments):
        """The container's own command to its end or, as `kubectl exec`, another `pisti` command."""
        command = [PISTI, *arguments] if arguments else self._command()
        return subprocess.run(command, env=self.environment(), capture_output=True, text=True)

    def _declared(self):
        maps = self._node.overlay.all("ConfigMap")
        values = {}
        for source in self._container["envFrom"]:
            values |= maps[source["configMapRef"]["name"]]["data"]
        for variable in self._container["env"]:
            if "valueFrom" in variable:
                assert variable["valueFrom"] == {"fieldRef": {"fieldPath": "status.podIP"}}
            text = variable.get("value", POD_IP)
            values[variable["name"]] = re.sub(r"\$\((\w+)\)", lambda name: values[name[1]], text)
        return values

    def _on_loopback(self, name, text):
        if name == "PISTI_HOST":
            assert text in ("0.0.0.0", POD_IP), "the kubelet and other pods come from outside"
        if name in ("PISTI_HOST", "PISTI_JANUS_PUBLIC_IP") or text == POD_IP:
            return LOOPBACK
        if name == "PISTI_SITE_FOLDER":
            return f"{self._root}{text}"
        if name.endswith("_PORT") and self.ports:
            return str(self.ports[int(text)])
        text = re.sub(r"[a-z][a-z-]*:\d+", lambda address: self._node.names[address[0]], text)
        return text.replace("/secrets/", f"{self._root}/secrets/")

    def _command(self):
        assert "command" not in self._container
        image = self._container["image"].rpartition("/")[2].partition(":")[0]
        return [*ENTRY_POINTS[image], *self._container.get("args", ())]

    def _new_process(self):
        return ServerProcess(self.name, self._command(), self.log_file, env=self.environment())

    def _is_ready(self, process):
        probes = ("startupProbe", "readinessProbe", "livenessProbe")
        requests = [self._container[probe]["httpGet"] for probe in probes]
        return all(is_healthy(self.ports[one["port"]], one["path"]) for one in requests)
