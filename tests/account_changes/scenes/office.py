from tests.account_changes.scenes import is_allowed, scene, stays_if, yes_if
from tests.services.accounts.recovery.steps import opens, recovery_code


@scene("Store: her wallet links to it", "Store: a reversal takes her chips")
async def store(cell):
    ada, _ = await cell.cast()
    await cell.stage.order("POST", f"{ada.staff_path}/grants", key=ada.account_id, amount=700)

    await cell.change()

    undone = await cell.stage.order("POST", f"{ada.staff_path}/reversals", key=ada.account_id)
    ada = await ada.signed_in_again()
    return yes_if(ada and (await ada.get("/v1/wallet/store"))["url"]), yes_if(undone["taken"])


@scene(
    "Support: her waiting request",
    "Support: she can write another",
    "Support: the staff's message to her",
)
async def support(cell):
    ada, _ = await cell.cast()
    await ada.post("/v1/support-requests", text="Çiplerim nerede?")
    await cell.stage.order("POST", f"{ada.staff_path}/messages", text="Bakıyoruz.")

    await cell.change()

    queue = await cell.stage.order("GET", f"/v1/staff/support-requests?account_id={ada.account_id}")
    sent = await cell.stage.order("GET", f"{ada.staff_path}/messages")
    # During a ban, the session that she had is good for this.
    writer = await ada.signed_in_again() or ada
    can_write = await is_allowed(writer, "/v1/support-requests", text="Bir soru daha.")
    return stays_if(queue["requests"]), yes_if(can_write), stays_if(sent["messages"])


@scene("Ways back: a link from staff", "Ways back: her recovery code")
async def ways_back(cell):
    ada, _ = await cell.cast()
    link = await cell.stage.order("POST", f"{ada.staff_path}/password-reset")
    codes = link["code"], await recovery_code(ada)

    await cell.change()

    return [stays_if(await opens(cell.stage.site, code)) for code in codes]
