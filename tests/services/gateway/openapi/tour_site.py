"""The operator's own site, and writing to its support, for the tour of every route."""

from tests.services.gateway.site.folders import a_club


async def a_request_to_support(system, admin):
    player = await system.guest()
    opened = await player.post("/v1/support-requests", text="Merhaba")
    await admin.get("/v1/staff/support-requests")
    await admin.post(f"/v1/staff/support-requests/{opened['request_id']}/answer", answer="Selam")
    await system.settle()
    for path in ("/v1/support-requests", "/v1/me/notices", "/v1/me/export"):
        await player.get(path)


async def a_site_of_its_own(system, folder):
    await system.restart(site_folder=a_club(folder))
    await system.visitor().get("/v1/site")
    await system.visitor().get("/v1/site/privacy")
