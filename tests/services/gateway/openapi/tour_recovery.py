"""The tour's scene for the three ways back into an account."""

from tests.services.accounts.recovery import steps
from tests.support.mail_server import MailServer
from tests.support.players import PASSWORD


async def the_ways_back(system, admin):
    async with MailServer() as post:
        await system.restart(**post.settings)
        ada = await system.sign_up()
        line = await ada.open_line()
        await steps.add_address(system, post, ada)
        await ada.post("/v1/me/email", email="yeni@example.org", password=PASSWORD)
        await line.watch("recovery")
        await ada.get("/v1/me/recovery")
        await ada.delete("/v1/me/email/pending")
        await steps.ask_for_link(system, email="kimse@example.org")
        await ada.post("/v1/me/email/removal", password=PASSWORD)
        await steps.staff_link(admin, ada)
        await admin.delete(f"/v1/staff/players/{ada.account_id}/password-reset")
        code = await steps.recovery_code(ada)
        assert await steps.opens(system, code)
        await steps.reset(system, code)
        await system.restart(smtp_host=None)
    return line.frames
