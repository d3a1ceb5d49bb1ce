"""Matches that are over, to be shared."""

from tests.account_changes import steps


async def finished_match(system, one=None, other=None):
    """Two people at a private table, in seat order. Both leave, so bots finish at once."""
    one = one or await system.sign_up(username="Işıl")
    other = other or await system.sign_up(username="Çağrı")
    await steps.sit_in_private(one, other)
    await steps.walk_out(one, other)
    await system.settle()
    return one, other


async def link_of(player, **body):
    return f"/v1/shared/{(await player.post('share', **body))['share_id']}"


async def names_on(system, link):
    return [seat["name"] for seat in (await system.visitor().get(link))["seats"]]
