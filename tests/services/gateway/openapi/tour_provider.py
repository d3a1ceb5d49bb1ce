"""The routes of the sign-in provider."""

from tests.support import provider as providers
from tests.support.players import PASSWORD
from tests.support.provider import LINK, REDIRECT_URI, SIGN_IN, UNLINK


async def a_studios_player(system, folder):
    async with providers.running(folder) as provider:
        provider.keep_time_with(system)
        await system.restart(**provider.settings)
        visitor, member = system.visitor(), await system.sign_up()
        trip = await visitor.post("/v1/oidc/authorizations", redirect_uri=REDIRECT_URI)
        redeemed = await visitor.post(
            "/v1/oidc/id-tokens",
            code=provider.authorize(trip["url"]),
            code_verifier=trip["code_verifier"],
            redirect_uri=REDIRECT_URI,
        )
        await visitor.refused(SIGN_IN, **redeemed)
        await member.post(LINK, **redeemed, password=PASSWORD)
        await visitor.post(SIGN_IN, **redeemed)
        await member.post("/v1/me/oidc/sessions", **redeemed)
        await member.get(LINK)
        await member.post(UNLINK, password=PASSWORD)
