"""The scene of a second factor, and of a player's record in chat."""

from tests.services.gateway.openapi.tour import put
from tests.services.integrity.office import PASSWORD, app_code, hire


async def a_second_factor_and_a_chat_record(system, admin):
    member, own = await hire(admin, "moderator", "careful"), "/v1/staff/me/second-factor"
    secret, now_ms = (await member.post(own, password=PASSWORD))["secret"], system.clock.now_ms()
    await put(member, own, code=app_code(secret, now_ms))
    await member.post(f"{own}/removal", password=PASSWORD, code=app_code(secret, now_ms + 30_000))
    await put(admin, "/v1/staff/second-factor-policy", for_all=False)

    player = await system.sign_up()
    for part in ("chat", "reviews"):
        await member.get(f"/v1/staff/players/{player.account_id}/{part}")
