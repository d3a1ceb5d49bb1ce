import re

import aiohttp
import orjson
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from yarl import URL

from pisti_gateway.http.openapi import document
from pisti_gateway.routes import all_routes
from tests.services.gateway.openapi import (
    tour,
    tour_announcements,
    tour_challenges,
    tour_console,
    tour_doors,
    tour_figures,
    tour_lobby,
    tour_nights,
    tour_profiles,
    tour_provider,
    tour_recovery,
    tour_round_robins,
    tour_sharing,
    tour_site,
    tour_store,
    tour_watching,
)
from tests.services.gateway.openapi.referee import Referee
from tests.services.integrity import office

ROUTES = {route.function.__name__ for route in all_routes()}


@pytest.fixture
async def janus_url():
    app = web.Application()
    app.router.add_post("/{path:.*}", tour.agreeable_janus)
    async with Server(app) as server:
        yield str(server.make_url("/janus"))


async def referee_of(system):
    """From now on it judges every answer that the system's players get."""
    referee = Referee(await system.visitor().get("/openapi.json"))
    await system.http.close()
    system.http = aiohttp.ClientSession(middlewares=[referee])
    return referee


@pytest.mark.lengthy
async def test_every_route_answers_and_every_frame_comes_as_documented(
    start_system, janus_url, tmp_path
):
    system = await start_system(
        turn_urls="turn:127.0.0.1",
        turn_secret="t" * 32,
        janus_url=janus_url,
        janus_secret="s" * 32,
        push_hosts=URL(janus_url).authority,
    )
    referee, admin = await referee_of(system), await office.first_admin(system)

    await tour.an_account(system, push_url=janus_url)
    await tour.friends_in_a_room(system)
    await tour_challenges.a_wait_and_a_challenge(system)
    referee.judge_frames(await tour.talk_and_voice(system, admin))
    referee.judge_frames(await tour.a_staked_match_and_its_dispute(system, admin))
    referee.judge_frames(await tour.practice_and_a_rematch(system, admin))
    referee.judge_frames(await tour.a_void_table(system))
    referee.judge_frames(await tour.the_line(system, admin), "LineFrames")
    referee.judge_frames(await tour_profiles.a_profile(system), "LineFrames")
    await tour_figures.the_figures(system, admin)
    referee.judge_frames(await tour_recovery.the_ways_back(system, admin), "LineFrames")
    referee.judge_frames(await tour_doors.sessions_and_names(system, admin))
    referee.judge_frames(await tour_sharing.a_link(system), "LineFrames")
    await tour.the_office(system, admin)
    await tour_console.a_second_factor_and_a_chat_record(system, admin)
    referee.judge_frames(await tour_store.a_chargeback(system, admin), "LineFrames")
    on_line, to_visitor = await tour_announcements.reaching_players(system, admin)
    referee.judge_frames(on_line, "LineFrames")
    referee.judge_frames(to_visitor, "VisitorFrames")
    on_line, to_visitor = await tour_lobby.people_in_the_lobby(system)
    referee.judge_frames(on_line, "LineFrames")
    referee.judge_frames(to_visitor, "VisitorFrames")
    await tour.tournaments(system, admin)
    to_onlooker, on_line = await tour_watching.an_onlooker(system)
    referee.judge_frames(to_onlooker, "OnlookerFrames")
    referee.judge_frames(on_line, "LineFrames")
    referee.judge_frames(await tour_nights.a_league_night(system, admin), "LineFrames")
    referee.judge_frames(await tour_round_robins.a_round_robin(system, admin), "LineFrames")
    await tour_provider.a_studios_player(system, tmp_path)
    await tour_site.a_request_to_support(system, admin)
    await tour_site.a_site_of_its_own(system, tmp_path)

    await tour_doors.invites(system, admin)

    assert ROUTES - referee.succeeded == set(), "call these in tour.py"
    never_from_the_server = {"Frames", "PlayFrame", "HandlingFrame", "ReadyFrame", "GetFrame"}
    never_from_the_server |= {"LineFrames", "WatchFrame", "UnwatchFrame", "ReadFrame"}
    never_from_the_server |= {"VisitorFrames", "VisitorWatchFrame", "OnlookerFrames"}
    unseen = referee.shapes_of_answers() - referee.shapes_seen - never_from_the_server
    assert unseen == set(), "make an answer in tour.py hold one of each"


async def test_every_route_refuses_as_documented(system):
    referee = await referee_of(system)
    callers = [system.visitor(), await system.guest(), await office.first_admin(system)]

    for route in all_routes():
        would_end_the_session = route.path.endswith(("/sessions/current", "/deletion"))
        for caller in callers[:1] if would_end_the_session else callers:
            for body in (b"{}", b"{") if route.body else (None,):
                url = system.url + re.sub(r"{\w+}", "1", route.path)
                async with system.http.request(
                    route.method, url, data=body, headers=caller.headers
                ):
                    pass
    # Nothing but a limit refuses these.
    await system.restart(rate_limits=True)
    for path in ("/v1/terms", "/v1/bulletin", "/v1/lobby", "/v1/site", "/v1/ways-in"):
        while (await system.visitor().call("GET", path)).status == 200:
            pass

    assert ROUTES - referee.refused == set()


WALLET = {"balance": 1, "held": 0}
PROBLEM = {"type": "", "title": "", "status": 404, "code": "", "detail": ""}


@pytest.mark.parametrize(
    ("status", "answer", "complaint"),
    [
        (200, WALLET | {"debt": 0}, "'debt' was unexpected"),
        (200, {"balance": 1}, "'held' is a required"),
        (200, WALLET | {"held": None}, "not of type 'integer'"),
        (201, WALLET, "201, which is undocumented"),
        (404, PROBLEM | {"debt": 0}, "'debt' was unexpected"),
        (418, PROBLEM | {"status": 418}, "418 is not one of"),
    ],
)
def test_the_referee_lets_nothing_undocumented_pass(status, answer, complaint):
    referee = Referee(document(all_routes()))
    content_type = "application/json" if status < 400 else "application/problem+json"

    with pytest.raises(AssertionError, match=complaint):
        referee.judge("GET", "/v1/wallet", status, content_type, orjson.dumps(answer))
