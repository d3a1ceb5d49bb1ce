/** This seat's part in the fair deal: pledge a seed, reveal it, and note what the server showed. */
import type { SocketFrame } from '../api/frames';
import type { SeatState } from '../api/schema';
import { isTransient } from '../api/http';
import { sendSeed } from '../api/tables';
import { randomHex } from '../app/random';
import type { Card } from '../rules/cards';
import { seedHash } from '../rules/deal';
import { keepWitness, witnessOf, type Witness } from './witness';

const SEED_BYTES = 16;
// The server waits 5 s for each step.
const TRIES = 5;
const RETRY_MS = 800;

export class Pledger {
  #seat = 0;
  #handNumber = 0;
  // Written down once a deal, as saving is slow.
  #plays: Card[] = [];

  constructor(readonly tableId: string) {}

  observe(frame: SocketFrame): void {
    if (frame.type === 'state') this.#meet(frame.state);
    else if (frame.type === 'pledges_shown') this.#seePledges(frame.seed_hashes, true);
    else if (frame.type === 'hand_dealt') {
      this.#plays = [];
      this.#seeCards(frame.hand_number, frame.hand, frame.face_up);
    } else if (frame.type === 'card_played') {
      this.#plays.push(frame.card);
      if (frame.hand || frame.turn === null) this.#seeCards(this.#handNumber, frame.hand ?? []);
    }
  }

  #meet(state: SeatState): void {
    const { seat, commitment, seed_hashes } = state;
    this.#seat = seat;
    // What is first seen after the match proves nothing.
    if (state.result || !commitment) return;
    if (!witnessOf(this.tableId, seat)) keepWitness(this.tableId, { seat, commitment, hands: {} });

    const starting = state.status === 'starting';
    if (seed_hashes.length) this.#seePledges(seed_hashes, starting && !state.revealed);
    else if (starting && !state.pledged) {
      const seed = this.#note((witness) => (witness.seed ??= randomHex(SEED_BYTES)));
      if (seed) void persist(() => sendSeed(this.tableId, { seed_hash: seedHash(seed) }));
    }
    this.#plays = [...(state.plays ?? [])];
    if (state.hand) this.#seeCards(state.hand_number, state.hand, state.face_up ?? undefined);
  }

  #seePledges(hashes: (string | null)[], reveal: boolean): void {
    const seed = this.#note((witness) => {
      witness.seedHashes ??= hashes;
      return witness.seed;
    });
    if (reveal && seed && hashes[this.#seat] === seedHash(seed))
      void persist(() => sendSeed(this.tableId, { client_seed: seed }));
  }

  #seeCards(handNumber: number, cards: Card[], faceUp?: Card): void {
    this.#handNumber = handNumber;
    this.#note(({ hands }) => {
      const seen = hands[handNumber];
      const plays = seen?.plays ?? [];
      hands[handNumber] = {
        held: [...new Set([...(seen?.held ?? []), ...cards])],
        faceUp: seen?.faceUp ?? faceUp,
        plays: [...plays, ...this.#plays.slice(plays.length)],
      };
    });
  }

  /** Reads afresh each time, as another tab may have written since. */
  #note<T>(change: (witness: Witness) => T): T | undefined {
    const witness = witnessOf(this.tableId, this.#seat);
    if (!witness) return undefined;
    const value = change(witness);
    keepWitness(this.tableId, witness);
    return value;
  }
}

/** A lasting refusal is left alone: the match goes on, and its verdict will say what was missed. */
async function persist(send: () => Promise<unknown>): Promise<void> {
  for (let tried = 0; tried < TRIES; tried++) {
    try {
      await send();
      return;
    } catch (error) {
      if (!isTransient(error)) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
