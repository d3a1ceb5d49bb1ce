<script lang="ts">
  import type { AccountStanding } from '../../api/schema';
  import { formatMoment } from '../../i18n/formats';
  import { words } from '../../i18n/words';
  import { text as shared } from '../text';
  import { text } from './text';

  const { standing }: { standing: AccountStanding } = $props();
  const { account, protection, deletion, ban, bans } = $derived(standing);
  const t = $derived(text());
  const moment = (at?: number | null) => (at ? formatMoment(at) : undefined);
  const until = (at?: number | null) => (at ? t.until(formatMoment(at)) : undefined);
  const limit = $derived(protection?.monthly_limit);
  const facts = $derived(
    [
      [t.kind, account.guest ? t.guest : t.full],
      [t.joined, formatMoment(standing.created_at_ms)],
      [t.level, `${account.level}`],
      ['VIP', (account.vip && until(account.vip_until_ms)) || shared().no],
      [t.staked, protection && words().chips(protection.staked)],
      [t.limit, typeof limit === 'number' && words().chips(limit)],
      [t.onBreak, until(protection?.break_until_ms)],
      [t.excluded, until(protection?.excluded_until_ms)],
      [t.deletion, moment(deletion?.requested_at_ms)],
    ].filter(([, value]) => value),
  );
</script>

{#if ban}
  <p class="problem quoted"><strong>{t.banned(moment(ban.until_ms))}</strong> {ban.reason}</p>
{/if}
<dl class="facts">
  {#each facts as [name, value] (name)}
    <dt>{name}</dt>
    <dd>{value}</dd>
  {/each}
</dl>
{#if bans.length}
  <h3>{t.bans}</h3>
  {#each bans.toReversed() as one, index (index)}
    <div>
      <p class="muted">
        {t.banSpan(formatMoment(one.since_ms), moment(one.until_ms))}{one.lifted_at_ms
          ? t.banEnded(formatMoment(one.lifted_at_ms))
          : ''}
      </p>
      <p class="quoted">{one.reason}</p>
    </div>
  {/each}
{/if}
