"""What an earlier release stored can move to the archive, and everybody is shown the same."""

import pytest

from pisti_platform.archive import index
from tests.archive.test_matches import move_all
from tests.upgrades.test_samples import differences, restored

__all__ = ["restored"]


@pytest.mark.slow
@pytest.mark.parametrize("either_url", ["sqlite"], indirect=True)
async def test_records_and_hashes_stay_true(restored, folder):
    system, sample = restored
    await system.restart(**folder.settings)

    await move_all(system)
    await system.restart()

    assert "events" in await index.totals(system.databases["table"])
    assert "seals" in await index.totals(system.databases["integrity"])
    for token, pages in sample["shown"].items():
        for path, shown in pages.items():
            assert list(differences(shown, await system.visitor(token).get(path), path)) == []
    assert await system.faults() == []
