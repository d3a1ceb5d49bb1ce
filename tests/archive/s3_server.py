"""A real S3 server on loopback, with one bucket."""

import os
import secrets
import shutil
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

from obstore.store import S3Store

from deploy.ports import LOOPBACK, free_port
from deploy.process import LocalServer, MissingProgram, ServerProcess

_TOOLS = Path(__file__).parents[2] / ".cache/tools/bin"
_BUCKET = "history"
_KEY_ID = "pisti-tests"


class LocalS3(LocalServer):
    def __init__(self, folder):
        self._program = shutil.which("minio", path=f"{_TOOLS}{os.pathsep}{os.environ['PATH']}")
        if not self._program:
            raise MissingProgram("minio is missing: install micromamba, then run `make tools`")
        self._folder = folder
        self._port = free_port()
        self._secret = secrets.token_hex(16)
        (folder / "secret").write_text(f"{self._secret}\n")
        (folder / "data" / _BUCKET).mkdir(parents=True)

    def settings(self, prefix):
        return {
            "archive_url": f"s3://{_BUCKET}/{prefix}",
            "archive_endpoint": f"http://{LOOPBACK}:{self._port}",
            "archive_access_key_id": _KEY_ID,
            "archive_secret_key_file": self._folder / "secret",
        }

    def store(self, prefix):
        """For a test that changes the objects."""
        return S3Store(
            _BUCKET,
            prefix=prefix,
            endpoint=f"http://{LOOPBACK}:{self._port}",
            region="us-east-1",
            access_key_id=_KEY_ID,
            secret_access_key=self._secret,
            client_options={"allow_http": True},
        )

    def _new_process(self):
        environment = {
            "HOME": str(self._folder),
            "PATH": os.environ["PATH"],
            "MINIO_ROOT_USER": _KEY_ID,
            "MINIO_ROOT_PASSWORD": self._secret,
            "MINIO_BROWSER": "off",
            "MINIO_UPDATE": "off",
            # Otherwise it refuses a folder on the system's disk.
            "MINIO_CI_CD": "on",
        }
        address = f"{LOOPBACK}:{self._port}"
        command = [self._program, "server", "--quiet", "--address", address, self._folder / "data"]
        return ServerProcess("MinIO", command, self._folder / "minio.log", env=environment)

    def _is_ready(self, process):
        connection = HTTPConnection(LOOPBACK, self._port, timeout=5)
        try:
            with suppress(OSError):
                connection.request("GET", "/minio/health/cluster")
                return connection.getresponse().status == 200
            return False
        finally:
            connection.close()
