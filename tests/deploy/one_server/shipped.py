"""The files of deploy/one-server, moved to loopback, to free ports and to a test's folder."""

import os
import shutil
import socket
import ssl
from pathlib import Path

import trustme
from dotenv import dotenv_values

from deploy.ports import LOOPBACK, free_port
from deploy.process import LocalServer, ServerProcess
from tests.servers import lacking

FOLDER = Path(__file__).parents[3] / "deploy/one-server"


def program(name, package):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    return found or lacking(f"{name} is missing: apt-get install {package}")


def moved(name, changes):
    """Each change must apply, so that no test runs on the file's real ports or paths."""
    text = (FOLDER / name).read_text("utf-8")
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text


def shipped_settings():
    """As `start_system` takes them, less those that say where the server is."""
    values = dotenv_values(FOLDER / "pisti.env")
    settings = {name.removeprefix("PISTI_").lower(): text for name, text in values.items()}
    del settings["data"], settings["public_url"]
    return settings | {"port": free_port(), "ops_port": free_port()}


class _Program(LocalServer):
    def __init__(self, folder, port):
        self.folder = folder
        self.port = port
        self.log = folder / "program.log"
        self.authority = trustme.CA()
        self.authority.cert_pem.write_to_path(folder / "authority.pem")
        certificate = self.authority.issue_cert(LOOPBACK)
        certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
        certificate.private_key_pem.write_to_path(folder / "privkey.pem")

    def trust(self):
        return ssl.create_default_context(cafile=self.folder / "authority.pem")

    def _run(self, *command):
        environment = {"HOME": str(self.folder), "PATH": os.environ["PATH"]}
        return ServerProcess(command[0], command, self.log, env=environment, cwd=self.folder)

    def _is_ready(self, process):
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0


class _Proxy(_Program):
    def __init__(self, folder, upstream_port, changes=None):
        super().__init__(folder, free_port())
        self.url = f"https://{LOOPBACK}:{self.port}"
        self._changes = {"127.0.0.1:8000": f"{LOOPBACK}:{upstream_port}"} | (changes or {})


class Caddy(_Proxy):
    def _new_process(self):
        offline = f"admin off\n\tauto_https off\n\tdefault_bind {LOOPBACK}"
        changes = {
            # No HTTP/3, as `free_port` holds the UDP port.
            "\tservers {": f"\t{offline}\n\tservers {{\n\t\tprotocols h1 h2",
            "pisti.example.org {": f"https://:{self.port} {{\n\ttls fullchain.pem privkey.pem",
            "lb_try_duration 5s": "lb_try_duration 1ms",
        }
        (self.folder / "Caddyfile").write_text(moved("Caddyfile", self._changes | changes))
        return self._run(program("caddy", "caddy"), "run", "--config", "Caddyfile")


class Nginx(_Proxy):
    def _new_process(self):
        changes = {
            "listen 80;": f"listen {LOOPBACK}:{free_port()};",
            "listen 443": f"listen {LOOPBACK}:{self.port}",
            "listen [::]:": "# listen [::]:",
            "/etc/letsencrypt/live/pisti.example.org": self.folder,
            "/var/log/nginx/error.log": self.log,
        }
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {self.folder / kind};" for kind in kinds)
        site = moved("nginx.conf", self._changes | changes)
        (whole := self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {self.folder / 'pid'}; events {{}}\n"
            f"http {{ access_log {self.log}; {folders}\n{site} }}"
        )
        return self._run(program("nginx", "nginx"), "-e", str(self.log), "-c", str(whole))


class Coturn(_Program):
    """It relays to 127.0.0.2 alone, and speaks TLS on its one port too."""

    SECRET = "çay-demli-olsun"
    PEER = "127.0.0.2"

    def __init__(self, folder):
        # Not `free_port`, which holds the UDP port.
        with socket.create_server((LOOPBACK, 0)) as probe:
            super().__init__(folder, probe.getsockname()[1])

    def _new_process(self):
        here = f"listening-ip={LOOPBACK}\nrelay-ip={LOOPBACK}\nallow-loopback-peers"
        changes = {
            "listening-port=3478": f"listening-port={self.port}\ntls-listening-port={self.port}",
            "#static-auth-secret=": f"static-auth-secret={self.SECRET}",
            "203.0.113.7": self.PEER,
            "#cert=/etc/coturn": f"cert={self.folder}",
            "#pkey=/etc/coturn": f"pkey={self.folder}",
            "no-tls\n": "",
            "syslog": f"{here}\nlog-file=stdout\npidfile=pid\nuserdb=turndb",
        }
        (file := self.folder / "turnserver.conf").write_text(moved("turnserver.conf", changes))
        return self._run(program("turnserver", "coturn"), "-c", str(file))
