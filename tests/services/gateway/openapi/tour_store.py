"""The scene of a store, for test_answers.py."""


async def a_chargeback(system, admin):
    player = await system.sign_up()
    path = f"/v1/staff/players/{player.account_id}"
    await admin.post(f"{path}/grants", key="order", amount=5)
    await admin.post(f"{path}/reversals", key="order")
    await player.get("/v1/wallet/store")
    line = await player.open_line()
    await line.watch("store")
    await line.close()
    return line.frames
