/** What has been said at a table. Frames may be lost or overtaken, so gaps are filled by asking. */
import * as chat from '../../api/chat';
import { isTransient } from '../../api/http';
import type { ChatMessage, Line } from '../../api/schema';
import { randomHex } from '../../app/random';
import type { Voice } from './voice/voice.svelte';

const BUBBLE_MS = 5000;

export class Conversation {
  /** Kept here, so that it outlasts the panel. */
  draft = $state('');
  muted = $state.raw<number[]>([]);
  blocked = $state.raw<number[]>([]);
  /** The number of the last message that the player has had before their eyes. */
  readThrough = $state(0);
  /** Only at a live table with company. */
  voice = $state.raw<Voice>();

  #all = $state.raw<ChatMessage[]>([]);
  #fresh = $state.raw<ChatMessage[]>([]);
  // No message that this seat may read is missing, up to this number.
  #wholeThrough = 0;
  #met = false;
  #unanswered?: { line: string; requestId: string };

  readonly messages = $derived(this.#all.filter(this.#audible, this));
  /** Those of the last few seconds. */
  readonly fresh = $derived(this.#fresh.filter(this.#audible, this));

  constructor(readonly tableId: string) {}

  receive(message: ChatMessage): void {
    this.#add([message]);
    if (message.number === this.#wholeThrough + 1) this.#wholeThrough++;
    else if (message.number > this.#wholeThrough) this.catchUpQuietly();
  }

  async catchUp(): Promise<void> {
    for (let more = true; more;) {
      const page = await chat.fetchMessages(this.tableId, this.#wholeThrough);
      [this.muted, this.blocked, more] = [page.muted_seats, page.blocked_seats, page.more];
      this.#add(page.messages, { old: !this.#met });
      this.#wholeThrough = Math.max(this.#wholeThrough, page.messages.at(-1)?.number ?? 0);
    }
    this.#met = true;
  }

  /** The next message or reconnection asks again, so a failure need not trouble the player. */
  catchUpQuietly(): void {
    this.catchUp().catch(() => {});
  }

  /** A line that got no answer keeps its request id, so that trying again cannot say it twice. */
  async say(line: Line): Promise<void> {
    const key = JSON.stringify(line);
    if (this.#unanswered?.line !== key) this.#unanswered = { line: key, requestId: randomHex(12) };
    try {
      this.receive(await chat.sendLine(this.tableId, line, this.#unanswered.requestId));
      this.#unanswered = undefined;
    } catch (error) {
      if (!isTransient(error)) this.#unanswered = undefined;
      throw error;
    }
  }

  async setHidden(by: 'mutes' | 'blocks', seat: number, hidden: boolean): Promise<void> {
    await chat.setHidden(this.tableId, by, seat, hidden);
    const list = by === 'mutes' ? 'muted' : 'blocked';
    this[list] = [...this[list].filter((one) => one !== seat), ...(hidden ? [seat] : [])];
    void this.voice?.refresh();
    // What was said while the seat was hidden never came.
    [this.#wholeThrough, this.#met] = [0, false];
    this.catchUpQuietly();
  }

  /** Also if the seat is muted or blocked. */
  saidBy(seat: number): ChatMessage[] {
    return this.#all.filter((message) => message.seat === seat);
  }

  #audible({ seat }: ChatMessage): boolean {
    return !this.muted.includes(seat) && !this.blocked.includes(seat);
  }

  #add(messages: ChatMessage[], { old = false } = {}): void {
    const added = messages.filter((one) => !this.#all.some(({ number }) => number === one.number));
    if (!added.length) return;
    this.#all = [...this.#all, ...added].sort((a, b) => a.number - b.number);
    if (old) return;
    this.#fresh = [...this.#fresh, ...added];
    setTimeout(() => (this.#fresh = this.#fresh.filter((one) => !added.includes(one))), BUBBLE_MS);
  }
}
