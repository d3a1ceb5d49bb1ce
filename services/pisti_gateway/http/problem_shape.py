"""The body of a refusal, for the OpenAPI document. A test finds each fact in the sources."""

from typing import Literal

from pydantic import Field

from pisti_gateway.http.choices import Role
from pisti_gateway.http.schemas import Omitted, Shape


class Problem(Shape):
    """An RFC 9457 problem. Programs should go by `code`. Some codes come with further facts."""

    type: str
    title: str
    status: Literal[400, 401, 403, 404, 405, 408, 409, 412, 413, 415, 417, 422, 429, 500, 501, 503]
    code: str
    detail: str = Field(description="A sentence in English.")

    field: Omitted[str] = Field(description="The field of the request that is at fault.")
    fault: Omitted[
        Literal[
            "abuse",
            "spam",
            "staff",
            "same_as_name",
            "common",
            "not_a_date",
            "future",
            "too_old",
            "unknown",
            "used_up",
            "expired",
            "revoked",
        ]
    ] = Field(description="What is wrong with a name, a password, a birth date or an invite.")
    username: Omitted[str] = Field(description="With `player_not_found`, of several names: which.")
    missing: Omitted[list[str]] = Field(description="With `registration_needed`: fields to send.")
    retry_after_seconds: Omitted[int] = Field(description="Also sent as Retry-After.")
    until_ms: Omitted[int | None] = Field(
        description="When the ban, break, exclusion, mute or month ends, or maintenance is"
        " expected to. Null if there is no end."
    )
    reason: Omitted[str] = Field(description="For a ban, the staff's words. In chat, a ChatReason.")
    sanction: Omitted[Literal["warning", "mute"]] = Field(description="With `message_blocked`.")
    warnings: Omitted[int] = Field(description="With `message_blocked`: as in a ChatStanding.")
    offences_until_mute: Omitted[int] = Field(description="With `message_blocked`: likewise.")
    next_mute_minutes: Omitted[int] = Field(description="With `message_blocked`: likewise.")
    max_length: Omitted[int] = Field(description="With `message_too_long`.")
    seq: Omitted[int] = Field(description="With `stale_seq`: the table's.")
    table_id: Omitted[str] = Field(description="With `already_seated`.")
    room_code: Omitted[str] = Field(description="With `already_in_room`.")
    required: Omitted[int] = Field(description="With `insufficient_chips`: the balance needed.")
    balance: Omitted[int] = Field(description="With `insufficient_chips`: the player's.")
    limit: Omitted[int] = Field(
        description="The monthly limit, or the most friends, requests, watches or announcements."
    )
    staked: Omitted[int] = Field(description="With `monthly_limit`: this month's stakes.")
    room: Omitted[int] = Field(description="With `monthly_limit`: what may still be staked.")
    stake: Omitted[int] = Field(description="With `monthly_limit`: the stake that was refused.")
    next_at_ms: Omitted[int] = Field(description="With `bonus_claimed`.")
    age: Omitted[int] = Field(description="With `underage`: the least age.")
    account_closed: Omitted[bool] = Field(description="With `underage`, if the guest is deleted.")
    token: Omitted[str] = Field(
        description="With `account_banned` at sign-in. It can only read why, export and delete."
    )
    recovery_code: Omitted[str | None] = Field(
        description="With `account_banned` at a reset: the new one."
    )
    version: Omitted[int] = Field(description="Of the current Terms, if they must be accepted.")
    level: Omitted[int] = Field(description="With `cosmetic_locked`: the level that it needs.")
    vip: Omitted[bool] = Field(description="With `cosmetic_locked`: whether it needs VIP.")
    role: Omitted[Role] = Field(description="With `role_needed`: the least that may do this.")
