"""The operator's settings for moderation, which `pisti moderate` obeys too."""

from pathlib import Path

from pisti_platform.settings import Settings, read_file


class ModerationSettings(Settings):
    chat_words_file: Path | None = None
    """A file of more words to block, one word or phrase a line."""

    def added_words(self) -> list[str]:
        """The file's entries, less its comments and blank lines."""
        if self.chat_words_file is None:
            return []
        lines = read_file("PISTI_CHAT_WORDS_FILE", self.chat_words_file).splitlines()
        return [entry for line in lines if (entry := line.partition("#")[0].strip())]
