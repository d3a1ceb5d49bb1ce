from tests.account_changes import steps
from tests.account_changes.scenes import scene, stays_if


@scene("Sharing: her link to their match", "Sharing: her name, on Can's link")
async def links(cell):
    ada, can = await cell.cast_for_match()
    cell.table_id = await steps.sit_in_private(ada, can)
    await steps.walk_out(ada, can)
    paths = [f"/v1/shared/{(await one.post('share'))['share_id']}" for one in (ada, can)]

    await cell.change()

    visitor = cell.stage.site.visitor()
    hers, his = await visitor.call("GET", paths[0]), await visitor.get(paths[1])
    assert hers.status in (200, 404)
    link = "voided" if hers.body.get("voided") else stays_if(hers.status == 200)
    return link, stays_if(his["seats"][0]["name"] == ada.name)
