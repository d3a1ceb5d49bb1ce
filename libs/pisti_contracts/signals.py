"""The signal topics on which the chat service tells the gateways what to pass on."""

from typing import Final

CHAT_MESSAGES: Final = "chat-messages"
VOICE_CHANGES: Final = "voice-changes"
