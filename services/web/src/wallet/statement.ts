/** A line of the statement in words, with the page that it is about. */
import type { StatementLine } from '../api/schema';
import { formatNumber } from '../i18n/bilingual';
import { words } from '../i18n/words';
import { text } from './text';

const MATCH_ENDINGS = ['won', 'lost', 'left', 'voided'];
// The ledger keeps a refund as a grant with this note.
const REFUND = /^İade \/ refund: ([\w-]+)$/;
const IDS = /\b[0-7][\da-hjkmnp-tv-z]{25}\b/gi;

interface Description {
  title: string;
  detail?: string;
  href?: string;
}

export function describe(line: StatementLine): Description {
  const t = text();
  const { kind, note, reference, table_id } = line;
  const title = t.kinds[kind] ?? t.otherKind;
  const refunded = kind === 'grant' && note?.match(REFUND)?.[1];
  if (refunded) return { title: t.refund, detail: t.refundNote, href: `/history/${refunded}` };
  if (kind === 'prize' && note === 'league')
    return { title, detail: t.weeklyLeague, href: '/league' };
  if (kind === 'prize')
    return { title, detail: words().modes.tournament, href: `/tournaments/${reference}` };
  const href = MATCH_ENDINGS.includes(kind) ? `/history/${table_id}` : undefined;
  return { title, detail: detailOf(line), href };
}

function detailOf({ kind, note, commission, held_change, table_id }: StatementLine) {
  if (kind === 'won') return text().afterCommission(formatNumber(commission));
  if (kind === 'lost' || kind === 'left') return text().stakeLost(formatNumber(-held_change));
  if (!note) return undefined;
  // Staff may paste an id into their words on a grant.
  return table_id ? words().lounges[note] : note.replace(IDS, '…');
}
