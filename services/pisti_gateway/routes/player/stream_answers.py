"""What a table's GET routes give, for a player who asks over the socket."""

from pisti_contracts.chat_pb2 import ListMessagesRequest
from pisti_contracts.interfaces import ChatService, VoiceService
from pisti_contracts.table_pb2 import GetRecordRequest
from pisti_contracts.voice_pb2 import GetVoiceRequest, VoiceCaller
from pisti_gateway.auth.sessions import Identity
from pisti_gateway.backend import Backend
from pisti_gateway.http import answers
from pisti_gateway.routes.player.stream_frames import GetFrame


async def answer(backend: Backend, table_id: str, identity: Identity, asked: GetFrame) -> bytes:
    value = answers.encode(await _value(backend, table_id, identity, asked))
    return b'{"type":"answer","request_id":%b,"value":%b}' % (
        answers.encode(asked.request_id),
        value,
    )


async def _value(backend: Backend, table_id: str, identity: Identity, asked: GetFrame) -> object:
    account_id = identity.account_id
    match asked.route:
        case "chat":
            since = ListMessagesRequest(table_id=table_id, account_id=account_id, after=asked.after)
            return await backend.client(ChatService).list_messages(since)
        case "voice":
            caller = VoiceCaller(
                table_id=table_id, account_id=account_id, session_id=identity.session_id
            )
            return await backend.client(VoiceService).get_voice(GetVoiceRequest(caller=caller))
        case "record":
            request = GetRecordRequest(table_id=table_id, account_id=account_id)
            return (await backend.tables.get_record(request)).json
