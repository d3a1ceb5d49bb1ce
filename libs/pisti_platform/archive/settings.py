"""Where the archive is, and what is old enough for it."""

from pathlib import Path

from pydantic import Field, HttpUrl

from pisti_platform.settings import Line, Settings


class ArchiveSettings(Settings):
    archive_url: Line | None = None
    """Where old events and logs go: a folder, or `s3://BUCKET/PREFIX`. Unset, they stay in the
    databases."""
    archive_after_days: float = Field(30, ge=0, le=36_500, allow_inf_nan=False)
    """How old an event or a finished match is when it moves to the archive."""
    archive_endpoint: HttpUrl | None = None
    """The S3 server, as in `https://s3.example.com`. Unset, it is Amazon's."""
    archive_region: str = Field("us-east-1", pattern=r"^[A-Za-z0-9_-]+$")
    """The bucket's region."""
    archive_access_key_id: Line | None = None
    """The id of the key to the bucket."""
    archive_secret_key_file: Path | None = None
    """A file with that key's secret."""
    archive_ca_file: Path | None = None
    """The certificate of the authority that signed the S3 server's, if it is not a public one."""
