from tests.account_changes import steps
from tests.account_changes.scenes import scene, yes_if


@scene("Profile: Can can open hers", "Profile: the score between the two")
async def a_profile(cell):
    ada, can = await cell.cast_for_match()
    cell.table_id = await steps.sit_in_private(ada, can)
    await steps.walk_out(ada, can)
    await cell.stage.settle()
    assert await _times_met(can, ada) == 1

    await cell.change()

    met = await _times_met(can, ada)
    return yes_if(met is not None), {1: "stays", 0: "taken back", None: "gone"}[met]


async def _times_met(viewer, player):
    answer = await viewer.call("GET", f"/v1/players/{player.name}")
    if answer.status == 200:
        return answer.body["head_to_head"]["played"]
    assert answer.refusal == (404, "player_not_found")
    return None
