"""The setting that the table service applies to plays, and one process to its consumers too."""

from pydantic import Field

from pisti_platform.settings import Settings


class CommitSettings(Settings):
    commit_gap_seconds: float | None = Field(None, ge=0, le=0.1)
    """The longest that a busy replica gathers plays for one commit. A shorter gap costs CPU, and a
    longer one delays plays. Unset, it is 0.007 in one process and 0.012 in a cluster. In one
    process, 0 also stops consumers from gathering events."""
