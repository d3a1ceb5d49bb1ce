import { expect, test } from 'vitest';
import { commitmentOf, seedHash } from '../../src/rules/deal';
import { positionsOf } from '../../src/rules/record';
import { prove } from '../../src/sharing/proof';
import { verify } from '../../src/trust/verify';
import type { Witness } from '../../src/trust/witness';
import { playedMatch, TEKLI } from './matches';

function watched(seeds = ['aa', 'bb']) {
  const { record, totals } = playedMatch(TEKLI, seeds);
  const held = positionsOf(record)[0]!.match.hand.held[0]!;
  record.fairness.seed_hashes = ['aa', 'bb'].map(seedHash);
  const witness: Witness = {
    seat: 0,
    seed: 'aa',
    commitment: record.fairness.commitment,
    seedHashes: [...record.fairness.seed_hashes],
    hands: { 1: { held, faceUp: record.hands[0]!.deck[3], plays: [...record.hands[0]!.plays] } },
  };
  return { record, witness, totals };
}

type Watched = ReturnType<typeof watched>;
const verdictOn = ({ record, witness, totals }: Watched) => verify(record, witness, totals);

test('an honest match that this device watched is proven', () => {
  expect(verdictOn(watched())).toEqual({ outcome: 'proven' });
});

test.each<[string, string, (match: Watched) => unknown]>([
  [
    'a server seed other than the one committed to',
    'commitment',
    (m) => (m.record.fairness.server_seed = '00'.repeat(32)),
  ],
  [
    'a commitment other than the one shown',
    'commitment',
    (m) => (m.witness.commitment = commitmentOf('00'.repeat(32))),
  ],
  [
    'a server seed that is not hex',
    'commitment',
    (m) => (m.record.fairness.server_seed = 'nonsense'),
  ],
  ['pledges other than those shown', 'pledges', (m) => (m.witness.seedHashes![1] = seedHash('cc'))],
  [
    'a seed that does not match its pledge',
    'pledges',
    (m) => (m.record.fairness.client_seeds[1] = 'cc'),
  ],
  ['a stacked deck', 'decks', (m) => m.record.hands[1]!.deck.reverse()],
  ['another first dealer', 'decks', (m) => (m.record.first_dealer = 1 - m.record.first_dealer)],
  ['an illegal play', 'plays', (m) => m.record.hands[0]!.plays.reverse()],
  ['a score that the plays do not give', 'plays', (m) => m.totals[0]++],
  [
    'a card that this seat was never dealt',
    'cards_seen',
    (m) => m.witness.hands[1]!.held.push(m.record.hands[0]!.deck[0]!),
  ],
  [
    'another face-up card',
    'cards_seen',
    (m) => (m.witness.hands[1]!.faceUp = m.record.hands[0]!.deck[0]),
  ],
  ['plays other than those seen', 'cards_seen', (m) => m.witness.hands[1]!.plays.reverse()],
])('%s fails the check', (_, fault, tamper) => {
  const match = watched();
  tamper(match);
  expect(verdictOn(match)).toEqual({ outcome: 'failed', fault });
});

test('a pledge that was not kept leaves the deal unproven', () => {
  expect(verdictOn(watched(['aa', '']))).toEqual({ outcome: 'unproven', gap: 'pledge_not_kept' });
});

test('a deal without this device’s seed is unproven', () => {
  expect(verdictOn(watched(['', 'bb']))).toEqual({ outcome: 'unproven', gap: 'own_seed_unused' });
});

test('a device that did not see the match begin proves nothing', () => {
  const { record, totals } = watched();
  expect(verify(record, undefined, totals)).toEqual({ outcome: 'unproven', gap: 'not_witnessed' });
});

test('a visitor proves an honest record, and notices a broken pledge or a stacked deck', () => {
  const [honest, broken, stacked] = [watched(), watched(['aa', '']), watched()];
  stacked.record.hands[1]!.deck.reverse();

  expect([honest, broken, stacked].map(({ record, totals }) => prove(record, totals))).toEqual([
    { outcome: 'proven' },
    { outcome: 'unproven', gap: 'pledge_not_kept' },
    { outcome: 'failed', fault: 'decks' },
  ]);
});
