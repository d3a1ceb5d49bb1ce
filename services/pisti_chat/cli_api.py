"""What the `pisti` command may use of this service: the checks of `pisti doctor`."""

from pisti_chat.voice.check import check_janus, check_turn

__all__ = ["check_janus", "check_turn"]
