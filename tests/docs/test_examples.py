"""Each reader's first page works as written, on the server that the integrator's page starts."""

import asyncio
import json
import shutil

import pytest

from deploy.ports import free_port
from deploy.process import ServerProcess
from deploy.services import is_healthy
from tests.docs.examples import GENERATOR, Reader, examples_in
from tests.servers import lacking
from tests.support.players import Site, until


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def reader(tmp_path_factory, port):
    missing = [program for program in ("curl", "jq", "openssl") if not shutil.which(program)]
    if missing:
        lacking(f"The examples need {' and '.join(missing)}.")
    reader = Reader(tmp_path_factory.mktemp("reader"), {8000: port, 50051: free_port()})
    (start,) = [one for one in reader.read("for-integrators.md") if one.comment == "the server"]
    server = ServerProcess(
        "pisti up",
        ["bash", "-ec", start.command.replace("pisti up", "exec pisti up")],
        reader.folder / "up.log",
        cwd=reader.folder,
        env=reader.environment,
    )
    server.wait_until(lambda: is_healthy(port))
    yield reader
    server.stop()


@pytest.fixture(scope="module")
def zeynep(reader, port):
    """Has left a staked match and disputed it. Gives her token, and saves the match's record."""

    async def leave_and_dispute(site):
        player = await site.sign_up(username="Zeynep")

        async def is_dealt():
            return (await player.state())["status"] == "playing"

        async def is_paid_out():
            await asyncio.sleep(0.2)  # Quicker polling costs more than the match does.
            return (await player.get(f"/v1/wallet/tables/{player.table_id}"))["status"] == "settled"

        await player.queue(lounge="kahvehane")
        await until(player.seated_at)
        await player.send_seed()
        await until(is_dealt)
        await player.post("leave")
        await until(is_paid_out)
        await player.post("/v1/disputes", table_id=player.table_id, text="The game took my chips.")
        (reader.folder / "match.json").write_text(json.dumps(await player.get("record")))
        return player.token

    return visit(port, leave_and_dispute)


def visit(port, act):
    async def run():
        site = Site(f"http://127.0.0.1:{port}")
        try:
            return await act(site)
        finally:
            await site.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(run())


def test_a_player_checks_the_deal(reader, zeynep):
    reader.follow(reader.read("for-players.md"))


def test_the_feed_is_printed_and_a_match_from_it_replayed(reader, zeynep):
    reader.follow(reader.read("feed.md"))


def test_an_operator_sets_up_and_the_staff_whom_they_add_settle_a_dispute(reader, port, zeynep):
    reader.follow(reader.read("for-operators.md"))
    reader.follow(reader.read("for-support.md"))

    assert visit(port, lambda site: site.visitor(zeynep).get("/v1/wallet"))["balance"] == 10_000


def test_an_integrator_plays_calls_grpc_and_generates_a_client(reader):
    if not GENERATOR.exists():
        lacking("openapi-python-client is missing: make test-python installs it")
    reader.follow(reader.read("for-integrators.md"))


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```sh\nfalse | cat\n```\n", "failed"),
        ("```python\nimport no_such_module\n```\n", "no_such_module"),
        ("```sh\necho 12 chips\n```\n```text\n… points\n```\n", "12 chips"),
    ],
)
def test_an_example_that_fails_or_prints_something_else_is_found(tmp_path, page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        Reader(tmp_path, {}).follow(examples_in(page))
