<script lang="ts">
  import type { StatementLine } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Change from '../ui/Change.svelte';
  import type { IconName } from '../ui/Icon.svelte';
  import Row from '../ui/Row.svelte';
  import { text } from './text';

  const { line }: { line: StatementLine } = $props();
  const ICONS: Record<string, IconName> = {
    stake: 'tea',
    won: 'cards',
    lost: 'cards',
    left: 'leave',
    prize: 'cup',
    welcome: 'gift',
    daily_bonus: 'gift',
    grant: 'gift',
  };
  const MATCH_ENDINGS = ['won', 'lost', 'left', 'voided'];
  const t = $derived(text());
  const w = $derived(words());

  const detail = $derived.by(() => {
    const { kind, note, commission, held_change } = line;
    if (kind === 'won') return t.afterCommission(formatNumber(commission));
    if (kind === 'lost' || kind === 'left') return t.stakeLost(formatNumber(-held_change));
    if (kind === 'prize') return note === 'league' ? t.weeklyLeague : w.modes.tournament;
    return kind === 'stake' && note ? (w.lounges[note] ?? note) : note;
  });
  const href = $derived.by(() => {
    if (MATCH_ENDINGS.includes(line.kind)) return `/history/${line.table_id}`;
    if (line.kind !== 'prize') return undefined;
    return line.note === 'league' ? '/league' : `/tournaments/${line.reference}`;
  });
</script>

<Row
  title={t.kinds[line.kind] ?? t.otherKind}
  notes={[detail, formatMoment(line.at_ms)]}
  icon={ICONS[line.kind] ?? 'swap'}
  {href}
>
  <Change by={line.amount} />
  <span class="muted"><span class="unseen">{t.balance}</span> {formatNumber(line.balance)}</span>
</Row>
