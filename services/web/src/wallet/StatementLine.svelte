<script lang="ts">
  import type { StatementLine } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatMoment } from '../i18n/formats';
  import Change from '../ui/Change.svelte';
  import type { IconName } from '../ui/Icon.svelte';
  import Row from '../ui/Row.svelte';
  import { describe } from './statement';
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
  const t = $derived(text());
  const { title, detail, href } = $derived(describe(line));
</script>

<Row {title} notes={[detail, formatMoment(line.at_ms)]} icon={ICONS[line.kind] ?? 'swap'} {href}>
  <Change by={line.amount} />
  <span class="muted"><span class="unseen">{t.balance}</span> {formatNumber(line.balance)}</span>
</Row>
