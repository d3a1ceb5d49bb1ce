/** Asks about chat and voice over the table's socket, so that a seated client makes no request. */
import { fetchMessages } from '../../api/chat';
import type { SocketFrame } from '../../api/frames';
import { isRefusal, Refusal } from '../../api/http';
import type {
  GetChatFrame,
  GetVoiceFrame,
  GetVoiceResponse,
  ListMessagesResponse,
} from '../../api/schema';
import { fetchVoice } from '../../api/voice';

// The server gives up after 10 s.
const ANSWER_MS = 12_000;

type Question = GetChatFrame | GetVoiceFrame;

export class Questions {
  readonly #open = new Map<string, { question: Question; settle(answer: unknown): void }>();
  #count = 0;

  constructor(
    private readonly tableId: string,
    private readonly send: (question: Question) => void,
  ) {}

  chat(after: number): Promise<ListMessagesResponse> {
    return this.#ask({ type: 'get_chat', after }, () => fetchMessages(this.tableId, after));
  }

  voice(): Promise<GetVoiceResponse> {
    return this.#ask({ type: 'get_voice' }, () => fetchVoice(this.tableId));
  }

  observe(frame: SocketFrame): void {
    // A new socket begins with this, and the last one may have taken questions with it.
    if (frame.type === 'state') for (const { question } of this.#open.values()) this.send(question);
    else if ('request_id' in frame && frame.request_id)
      this.#open
        .get(frame.request_id)
        ?.settle(frame.type === 'refusal' ? new Refusal(frame) : frame);
  }

  async #ask<Answer>(asked: Question, byRoute: () => Promise<Answer>): Promise<Answer> {
    const question = { ...asked, request_id: `talk ${++this.#count}` };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const answer = await new Promise((settle) => {
      this.#open.set(question.request_id, { question, settle });
      timer = setTimeout(() => settle(new Refusal({ code: 'offline' })), ANSWER_MS);
      this.send(question);
    });
    clearTimeout(timer);
    this.#open.delete(question.request_id);
    // During an upgrade, the gateway may be one that does not know the frame.
    if (isRefusal(answer, 'invalid_request')) return byRoute();
    if (answer instanceof Refusal) throw answer;
    return answer as Answer;
  }
}
