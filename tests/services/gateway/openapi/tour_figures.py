"""The figures and the list of players."""


async def the_figures(system, admin):
    await admin.get("/v1/staff/figures")
    await admin.get("/v1/staff/accounts")
    url = f"{system.url}/v1/staff/figures.csv"
    async with system.http.get(url, headers=admin.headers) as sheet:
        assert sheet.status == 200
