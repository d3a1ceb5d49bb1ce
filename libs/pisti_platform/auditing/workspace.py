"""What all the checks of one audit share."""

from collections.abc import Mapping

from pisti_platform.auditing.checkpoint import Checkpoint
from pisti_platform.auditing.event_index import EventIndex
from pisti_platform.storage.database import Database


class Workspace:
    def __init__(
        self, everyone: Mapping[str, Database], checkpoint: Checkpoint | None = None
    ) -> None:
        self.checkpoint = checkpoint or Checkpoint()
        self.events = EventIndex(everyone, self.checkpoint)
        # Of slices.
        self.checked = 0
        self.unchanged = 0

    def close(self) -> None:
        self.events.close()
        self.checkpoint.close()
