/** One connection to the voice server, which carries one seat's voice one way. */
import type { IceServer } from '../../../api/schema';
import * as api from '../../../api/voice';

const CONNECT_MS = 15_000;

export class Link {
  id?: string;
  state = $state<'connecting' | 'live' | 'lost' | 'unreachable'>('connecting');

  #peer: RTCPeerConnection;
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly tableId: string,
    iceServers: IceServer[],
    private readonly changed: () => void,
  ) {
    // Only TURN, and no STUN: the voice server has an address of its own, and needs none of ours.
    this.#peer = new RTCPeerConnection({ iceServers });
    this.#peer.onconnectionstatechange = () => {
      const state = this.#peer.connectionState;
      if (state === 'connected') this.#become('live');
      else if (state !== 'connecting') this.#become(this.state === 'live' ? 'lost' : 'unreachable');
    };
  }

  async send(microphone: MediaStreamTrack): Promise<void> {
    this.#peer.addTransceiver(microphone, { direction: 'sendonly' });
    const offer = await this.#peer.createOffer();
    await this.#peer.setLocalDescription(offer);
    const { link_id, answer } = await api.speak(this.tableId, offer.sdp!);
    this.#opened(link_id);
    await this.#peer.setRemoteDescription({ type: 'answer', sdp: answer });
  }

  async receive(seat: number, loudspeaker: HTMLAudioElement): Promise<void> {
    this.#peer.ontrack = ({ track }) => (loudspeaker.srcObject = new MediaStream([track]));
    const { link_id, offer } = await api.listen(this.tableId, seat);
    this.#opened(link_id);
    await this.#peer.setRemoteDescription({ type: 'offer', sdp: offer });
    const answer = await this.#peer.createAnswer();
    await api.answerOffer(this.tableId, link_id, answer.sdp!);
    await this.#peer.setLocalDescription(answer);
  }

  close(): void {
    clearTimeout(this.#deadline);
    this.#peer.close();
    // If this is lost, the server finds the link dead by itself.
    if (this.id) api.hangUp(this.tableId, this.id).catch(() => {});
  }

  #opened(id: string): void {
    this.id = id;
    if (this.#peer.signalingState === 'closed') this.close();
    else this.#deadline = setTimeout(() => this.#become('unreachable'), CONNECT_MS);
  }

  #become(state: Link['state']): void {
    clearTimeout(this.#deadline);
    if (this.state !== 'lost') this.state = state;
    this.changed();
  }
}
