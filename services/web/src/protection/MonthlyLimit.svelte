<script lang="ts">
  import { setLimit } from '../api/protection';
  import type { Protection } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatCount, formatMoment, wholeNumberIn } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Field from '../ui/Field.svelte';
  import Meter from '../ui/Meter.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const {
    protection,
    changed,
  }: { protection: Protection; changed: (protection: Protection) => void } = $props();
  const MAX_LIMIT = 10 ** 12;
  const t = $derived(text());
  const w = $derived(words());
  const {
    monthly_limit: limit,
    own_limit: own,
    operator_limit: house,
    staked,
  } = $derived(protection);
  const wait = $derived(formatCount(protection.choices.limit_raise_hours, 'hour'));
  let typed = $state('');
  let unreadable = $state(false);
  let asked = $state.raw<{ amount: number | null }>();

  const describe = (amount: number | null) =>
    amount === null ? t.noLimit : t.aMonth(w.chips(amount));
  const loosens = (amount: number | null) => (amount ?? Infinity) > (own.amount ?? Infinity);

  function ask(event: SubmitEvent) {
    event.preventDefault();
    const amount = wholeNumberIn(typed);
    unreadable = amount === null || amount > MAX_LIMIT;
    if (!unreadable) asked = { amount };
  }

  async function set(amount: number | null) {
    changed(await setLimit(amount));
    typed = '';
  }
</script>

<Panel title={t.monthlyLimit} note={t.limitNote(wait)}>
  <p role="status"><strong>{describe(limit)}</strong></p>
  {const used = $derived(t.staked(formatNumber(staked), formatMoment(protection.month_ends_at_ms)))}
  {#if limit === null}<p class="muted">{used}</p>{:else}<Meter
      value={staked}
      max={limit}
      label={used}
    />{/if}
  {#if house.amount !== null}
    <p class="muted">{t.bothLimits(describe(house.amount), describe(own.amount))}</p>
  {/if}
  {#if own.pending}
    <p class="problem">
      {t.pending(describe(own.pending.amount), formatMoment(own.pending.from_ms))}
    </p>
    <Action run={() => set(own.amount)}>{t.keepLimit}</Action>
  {/if}
  <form class="stack" onsubmit={ask}>
    <Field label={t.newLimit} inputmode="numeric" aria-invalid={unreadable} bind:value={typed} />
    {#if unreadable}<p class="problem" role="alert">{t.unreadable(formatNumber(MAX_LIMIT))}</p>{/if}
    <div class="row">
      <button class="button">{t.setLimit}</button>
      {#if own.amount !== null}
        <button type="button" class="button quiet" onclick={() => (asked = { amount: null })}>
          {t.removeLimit}
        </button>
      {/if}
    </div>
  </form>
</Panel>

{#if asked}
  {const { amount } = $derived(asked)}
  <Confirm
    title={t.monthlyLimit}
    action={t.confirm}
    submit={() => set(amount)}
    onclose={() => (asked = undefined)}
  >
    <p><strong>{describe(amount)}</strong></p>
    <p>{loosens(amount) ? t.actsLater(wait) : t.actsNow(wait)}</p>
  </Confirm>
{/if}
