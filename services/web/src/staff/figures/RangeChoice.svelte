<!-- The last so many days, or two dates. `shown` fills the dates in to begin with. -->
<script lang="ts">
  import type { FiguresReport } from '../../api/schema';
  import Choice from '../../ui/Choice.svelte';
  import Field from '../../ui/Field.svelte';
  import type { DayRange } from '../api/figures';
  import { text as shared } from '../text';
  import { text } from './text';

  let { range = $bindable(), shown }: { range: DayRange; shown?: FiguresReport } = $props();
  const BY_DATES = 0;
  const t = $derived(text());
  const dates = $state({ first_day: '', last_day: '' });
  let days = $state(range.days ?? BY_DATES);
  let today = $state<string>();

  function choose(chosen: number) {
    days = chosen;
    if (days !== BY_DATES) range = { days };
    else if (shown) ({ first_day: dates.first_day, last_day: dates.last_day, today } = shown);
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    range = { ...dates };
  }
</script>

<form class="bar" aria-label={t.range} {onsubmit}>
  <Choice
    legend={t.range}
    hideLegend
    options={[7, 30, 90, 365, BY_DATES]}
    label={(one) => (one === BY_DATES ? t.dates : t.lastDays(one))}
    bind:value={() => days, choose}
  />
  {#if days === BY_DATES}
    <Field label={t.from} name="first_day" type="date" max={today} bind:value={dates.first_day} />
    <Field
      label={t.to}
      name="last_day"
      type="date"
      min={dates.first_day}
      bind:value={dates.last_day}
    />
    <button class="button">{shared().show}</button>
  {/if}
</form>

<style>
  form {
    align-items: end;
  }
</style>
