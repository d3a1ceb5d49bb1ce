<script lang="ts">
  import { formatMoment } from '../../i18n/formats';
  import { words } from '../../i18n/words';
  import type { AccountStanding, Ban } from '../../api/schema';

  const { standing }: { standing: AccountStanding } = $props();
  const { account, protection, ban, bans } = $derived(standing);
  const until = (at: number | null | undefined) => at && `Until ${formatMoment(at)}`;
  const endOf = ({ until_ms }: Ban) => (until_ms ? `until ${formatMoment(until_ms)}` : 'for good');
  const facts = $derived(
    Object.entries({
      Kind: account.guest ? 'Guest' : 'Full account',
      Joined: formatMoment(standing.created_at_ms),
      Level: `${account.level}`,
      VIP: until(account.vip_until_ms) ?? 'No',
      'Staked this month': protection && words().chips(protection.staked),
      'Monthly limit':
        typeof protection?.monthly_limit === 'number' && words().chips(protection.monthly_limit),
      'On a break': until(protection?.break_until_ms),
      'Self-excluded': until(protection?.excluded_until_ms),
    }).filter(([, value]) => value),
  );
</script>

{#if ban}<p class="problem quoted"><strong>Banned {endOf(ban)}:</strong> {ban.reason}</p>{/if}
<dl class="facts">
  {#each facts as [name, value] (name)}
    <dt>{name}</dt>
    <dd>{value}</dd>
  {/each}
</dl>
{#if bans.length}
  <h3>Bans</h3>
  {#each bans.toReversed() as one, index (index)}
    <div>
      <p class="muted">
        From {formatMoment(one.since_ms)}, {endOf(one)}{one.lifted_at_ms
          ? `; ended ${formatMoment(one.lifted_at_ms)}`
          : ''}
      </p>
      <p class="quoted">{one.reason}</p>
    </div>
  {/each}
{/if}
