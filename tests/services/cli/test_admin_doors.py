"""`pisti admin invites` and `pisti admin rename`."""

from tests.services.cli.test_admin import admin

__all__ = ["admin"]


async def test_thirty_invites_are_thirty_links_that_can_be_listed_and_revoked(system, admin):
    printed = await admin(
        "invites", "create", "--count", 30, "--note", "Salı \u202egrubu", status=1
    )
    assert "printable" in printed
    printed = await admin("invites", "create", "--count", 30, "--note", "Salı grubu")
    links = [line for line in printed.splitlines() if line.startswith(f"{system.url}/join#")]
    assert len(set(links)) == 30
    assert "anybody can sign up without one" in printed

    await system.restart(sign_up="invite")
    await admin("sign-in", "root", "--url", system.url)
    await system.sign_up(username="Zeynep", invite_code=links[0])
    first, second, *_ = (await admin("invites", "list")).splitlines()
    assert "used_up  1 of 1 used" in first
    assert first.endswith("by root  “Salı grubu”  Zeynep")
    assert "revoked" in await admin("invites", "revoke", second.split()[0])
    assert len((await admin("invites", "list", "--open")).splitlines()) == 28


async def test_a_player_is_renamed_and_the_former_name_is_shown(system, admin):
    await system.sign_up(username="Zeynep")

    assert "Deniz" in await admin("rename", "zeynep", "Deniz")
    assert "Was Zeynep until 2026-03-04 12:00  changed by staff" in await admin("player", "Deniz")
    assert "Deniz" not in await admin("rename", "Deniz")
