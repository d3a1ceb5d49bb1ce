"""The topics of signals: messages between services that are not stored and may be lost."""

from typing import Final

# Between the table service and the bots.
BOT_TURNS: Final = "bot-turns"
BOT_PLAYS: Final = "bot-plays"
# From the chat service to the gateways.
CHAT_MESSAGES: Final = "chat-messages"
VOICE_CHANGES: Final = "voice-changes"
# From the accounts service to the gateways.
PRESENCE: Final = "presence"

# Signals that can be sent to one process. Each has a second topic for that.
ROUTED: Final = (BOT_PLAYS, CHAT_MESSAGES, VOICE_CHANGES)

# By topic, the type of its records.
SIGNALS: Final = {
    BOT_TURNS: "pisti.bots.v1.BotTurn",
    BOT_PLAYS: "pisti.bots.v1.BotPlay",
    CHAT_MESSAGES: "pisti.chat.v1.MessageDelivered",
    VOICE_CHANGES: "pisti.chat.v1.VoiceChanged",
    PRESENCE: "pisti.accounts.v1.PresenceChanged",
}
