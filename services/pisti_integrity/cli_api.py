"""What the `pisti` command may use of this service: making an admin without signing in."""

from pisti_contracts.staff_pb2 import StaffMember
from pisti_integrity.staff import audit_trail, rules, store
from pisti_integrity.staff.staff_auth import hash_new_password
from pisti_integrity.staff.trail_events import OPERATOR
from pisti_platform.passwords import Passwords
from pisti_platform.storage.database import Database, Transaction


def has_admin(transaction: Transaction) -> bool:
    members = store.everyone(transaction)
    return any(member.role == rules.ADMIN and not member.disabled for member in members)


async def make_admin(
    database: Database, typed_name: str, password: str, now_ms: int, *, reset: bool
) -> StaffMember:
    """With `reset`, an existing member becomes an enabled admin with this password alone."""
    username = store.username_of(typed_name)
    password_hash = await hash_new_password(Passwords(), username, password)

    def make(transaction: Transaction) -> StaffMember:
        if reset:
            changes = {"role": rules.ADMIN, "disabled": False, "password_hash": password_hash}
            member = store.update(transaction, username, changes, clear_second_factor=True)
        else:
            member = store.add(transaction, username, rules.ADMIN, password_hash, now_ms)
        deed = audit_trail.deed(
            "update_member" if reset else "add_member", username, role=rules.ADMIN
        )
        audit_trail.write(transaction, now_ms, OPERATOR, deed)
        return member

    return await database.write(make)
