/** The check of a deal by somebody who did not sit there. Its verdict is that of `pisti replay`. */
import { seedHash } from '../rules/deal';
import type { MatchRecord } from '../rules/record';
import type { Totals } from '../rules/scoring';
import { verify, type Verdict } from '../trust/verify';

export function prove(record: MatchRecord, totals: Totals): Verdict {
  const verdict = verify(record, undefined, totals);
  if (verdict.outcome === 'failed') return verdict;
  const { client_seeds, seed_hashes = [] } = record.fairness!;
  const broken = seed_hashes.some(
    (pledge, seat) => pledge !== null && pledge !== seedHash(client_seeds[seat]!),
  );
  return broken ? { outcome: 'unproven', gap: 'pledge_not_kept' } : { outcome: 'proven' };
}
