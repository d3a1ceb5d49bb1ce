"""The scene of a profile, for test_answers.py."""


async def a_profile(system):
    player = await system.sign_up()
    await player.post("/v1/me/profile", avatar="cat", refuses_onlookers=True)
