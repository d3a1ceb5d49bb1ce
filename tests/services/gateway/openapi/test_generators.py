"""What two generators make of the document."""

import asyncio
import os
import re
import subprocess
from pathlib import Path

import orjson
import pytest

from pisti_gateway.http.openapi import document
from pisti_gateway.routes import all_routes
from tests.servers import lacking

ROOT = Path(__file__).parents[4]
WEB = ROOT / "services/web"
PYTHON_GENERATOR = ROOT / ".cache/openapi-python-client/bin"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def described(tmp_path_factory):
    file = tmp_path_factory.mktemp("document") / "openapi.json"
    file.write_bytes(orjson.dumps(document(all_routes())))
    return file


@pytest.fixture
def openapi_typescript():
    program = WEB / "node_modules/.bin/openapi-typescript"
    return program if program.exists() else lacking("openapi-typescript is missing: make generate")


def test_the_clients_types_are_what_the_document_gives_today(described, openapi_typescript):
    check = ["npm", "run", "--silent", "api-types", "--", described, "--check"]

    done = subprocess.run(check, cwd=WEB, capture_output=True, text=True)

    assert done.returncode == 0, f"run `make generate`\n{done.stderr}"


@pytest.mark.lengthy
def test_by_default_typescript_asks_only_for_what_must_be_sent(described, openapi_typescript):
    types = run(openapi_typescript, described)

    for body in {route.body for route in all_routes() if route.body}:
        members = re.search(rf"^ {{8}}{body.__name__}: {{$(.*?)^ {{8}}}};", types, re.S | re.M)[1]
        required = [name for name, field in body.model_fields.items() if field.is_required()]
        assert re.findall(r"^ {12}(\w+):", members, re.M) == required, body


@pytest.mark.lengthy
async def test_a_generated_python_client_has_every_route_and_plays(described, tmp_path, system):
    if not PYTHON_GENERATOR.exists():
        lacking("openapi-python-client is missing: make test-python installs it")
    client, settings = tmp_path / "pisti_client", tmp_path / "settings.json"
    # The hooks only tidy the code.
    settings.write_text('{"post_hooks": []}')
    generate = [PYTHON_GENERATOR / "openapi-python-client", "generate", "--fail-on-warning"]
    options = ["--meta=none", f"--path={described}", f"--config={settings}"]
    await asyncio.to_thread(run, *generate, *options, f"--output-path={client}")

    script = Path(__file__).with_name("generated_client_match.py")
    environment = {"PYTHONPATH": str(tmp_path), "PATH": os.environ["PATH"]}
    python = PYTHON_GENERATOR / "python"
    told = await asyncio.to_thread(run, python, script, system.url, env=environment, timeout=200)

    made = {file.stem for file in client.glob("api/*/[!_]*.py")}
    assert made == {route.function.__name__ for route in all_routes()}
    assert orjson.loads(told) == {
        "rules": "classic",
        "refusal": ["already_seated", True],
        "play_counted": True,
        "in_record": True,
        "in_analysis": True,
    }
