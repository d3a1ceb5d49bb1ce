/** Voice at a table. It keeps the links in step with what the player wants and the server allows. */
import { SvelteMap } from 'svelte/reactivity';
import { isRefusal, isTransient } from '../../../api/http';
import { fetchVoice } from '../../../api/voice';
import type { GetVoiceResponse, IceServer } from '../../../api/schema';
import { notices } from '../../../app/notices.svelte';
import { Link } from './link.svelte';
import { text } from './text';

const RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const MOST_SEATS = 4;

export class Voice {
  enabled = $state(false);
  speakers = $state.raw<number[]>([]);
  listening = $state(false);
  microphone = $state.raw<MediaStreamTrack>();
  /** By the seat whose voice each carries. */
  readonly links = new SvelteMap<number, Link>();

  #loudspeakers: HTMLAudioElement[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #failures = 0;
  #asking = false;
  #stale = false;
  #closed = false;
  #invited = false;

  constructor(
    private readonly tableId: string,
    readonly seat: number,
  ) {}

  listen(): void {
    if (!('RTCPeerConnection' in window)) return notices.say(text().unsupported);
    if (!this.#loudspeakers.length)
      this.#loudspeakers = Array.from({ length: MOST_SEATS }, loudspeaker);
    this.listening = this.#invited = true;
    void this.refresh();
  }

  async speak(): Promise<void> {
    // A browser gives a page the microphone only over HTTPS, or on the same machine.
    if (!navigator.mediaDevices) return notices.say(text().needsHttps);
    this.listen();
    try {
      const [track] = (await navigator.mediaDevices.getUserMedia({ audio: true })).getTracks();
      if (!this.listening || this.microphone) return track!.stop();
      track!.onended = () => this.stopSpeaking();
      this.microphone = track;
    } catch {
      notices.say(text().noMicrophone);
    }
    void this.refresh();
  }

  stopSpeaking(): void {
    this.microphone?.stop();
    this.microphone = undefined;
    this.#drop(this.seat);
  }

  leave(): void {
    this.listening = false;
    this.stopSpeaking();
    for (const seat of [...this.links.keys()]) this.#drop(seat);
  }

  close(): void {
    this.#closed = true;
    this.enabled = false;
    clearTimeout(this.#timer);
    this.leave();
  }

  async refresh(): Promise<void> {
    this.#stale = true;
    if (this.#asking) return;
    this.#asking = true;
    clearTimeout(this.#timer);
    while (this.#stale && !this.#closed) {
      this.#stale = false;
      this.#failures = (await this.#follow()) ? 0 : this.#failures + 1;
    }
    this.#asking = false;
    if (this.#closed || !this.#failures) return;
    const waitMs = Math.min(RETRY_MS * this.#failures, LONGEST_RETRY_MS);
    this.#timer = setTimeout(() => this.refresh(), waitMs);
  }

  /** False if something is left to try again. */
  async #follow(): Promise<boolean> {
    let standing: GetVoiceResponse;
    try {
      standing = await fetchVoice(this.tableId);
    } catch (error) {
      if (!isTransient(error)) this.close();
      return false;
    }
    if (!standing.enabled) this.close();
    if (this.#closed) return true;
    [this.enabled, this.speakers] = [true, standing.speakers];
    if (this.speakers.length && !this.#invited) {
      this.#invited = true;
      notices.say(text().invitation);
    }
    this.#dropDeadLinks(standing);
    const wanted = [
      ...(this.listening ? this.speakers : []),
      ...(this.microphone ? [this.seat] : []),
    ];
    const missing = wanted.filter((seat) => !this.links.has(seat));
    const opened = missing.map((seat) => this.#open(seat, standing.ice_servers));
    return (await Promise.all(opened)).every(Boolean);
  }

  #dropDeadLinks({ links }: GetVoiceResponse): void {
    for (const [seat, { id, state }] of [...this.links]) {
      const held = links.find((link) => link.seat === seat);
      if (held && held.link_id !== id) return this.#giveUp(text().elsewhere);
      if (held && state === 'unreachable') return this.#giveUp(text().unreachable);
      if (!held || state === 'lost') this.#drop(seat);
    }
  }

  async #open(seat: number, iceServers: IceServer[]): Promise<boolean> {
    const link = new Link(this.tableId, iceServers, () => void this.refresh());
    this.links.set(seat, link);
    try {
      if (seat === this.seat) await link.send(this.microphone!);
      else await link.receive(seat, this.#loudspeakers[seat]!);
      return true;
    } catch (error) {
      // The player has switched it off meanwhile.
      if (this.links.get(seat) !== link) return true;
      this.#drop(seat);
      if (isTransient(error) || isRefusal(error, 'not_speaking', 'link_ended')) return false;
      if (seat === this.seat) this.stopSpeaking();
      else this.leave();
      notices.refuse(error);
      return true;
    }
  }

  #drop(seat: number): void {
    this.links.get(seat)?.close();
    this.links.delete(seat);
  }

  #giveUp(why: string): void {
    this.leave();
    notices.say(why);
  }
}

/** Started during the player's tap, as a phone lets nothing start to play later. */
function loudspeaker(): HTMLAudioElement {
  const audio = Object.assign(new Audio(), { autoplay: true, srcObject: new MediaStream() });
  audio.play().catch(() => {});
  return audio;
}
