"""What players and staff do on the way back into an account."""

from sqlalchemy import select

from pisti_accounts import schema
from tests.support.mail_server import code_in
from tests.support.players import PASSWORD, until

NEW = "kahve ve lokum"
ADDRESS = "ada@example.org"
HOUR = 3600
DAY = 24 * HOUR
WRONG_CODE = (403, "invalid_reset_code")


async def staff_link(staff, player):
    return (await staff.post(f"/v1/staff/players/{player.account_id}/password-reset"))["code"]


async def recovery_code(player, password=PASSWORD):
    return (await player.post("/v1/me/recovery-code", password=password))["code"]


async def reset(site, code, new_password=NEW, **more):
    body = {"code": code, "new_password": new_password, **more}
    return await site.visitor().call("POST", "/v1/password-resets", body)


async def opens(site, code):
    answer = await site.visitor().call("POST", "/v1/password-resets/preview", {"code": code})
    return answer.status == 200


async def signs_in(site, username, password):
    body = {"username": username, "password": password}
    return (await site.visitor().call("POST", "/v1/sessions", body)).status == 201


async def whose(site, token):
    """The account's id, or the refusal."""
    answer = await site.visitor(token).call("GET", "/v1/me")
    return answer.body.get("account_id") or answer.refusal


async def add_address(site, post, player, address=ADDRESS, **more):
    await player.post("/v1/me/email", email=address, password=PASSWORD, **more)
    await site.visitor().post("/v1/email-confirmations", code=code_in(await post.next(site)))


async def ask_for_link(site, **who):
    return await site.visitor().post("/v1/password-resets/mail", **who)


async def mails_tried(site):
    """Gives each mail's state, once none is due or under way."""
    await site.advance(1)

    async def states():
        rows = await site.databases["accounts"].read(
            lambda transaction: transaction.execute(select(schema.mails)).all()
        )
        now_ms = site.clock.now_ms()
        is_busy = any(
            row.state == "waiting" or (row.due_at_ms or now_ms + 1) <= now_ms for row in rows
        )
        return None if is_busy else [sorted(row.state for row in rows)]

    return (await until(states))[0]


async def everything_stored(site):
    """Every row of accounts and integrity, with their events, as text."""

    def dump(transaction):
        tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
        run = transaction.connection.exec_driver_sql
        return str([run(f'SELECT * FROM "{name}"').all() for (name,) in run(tables).all()])

    return "".join([await site.databases[one].read(dump) for one in ("accounts", "integrity")])
