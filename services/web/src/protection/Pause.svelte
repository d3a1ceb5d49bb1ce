<!-- A time away from stakes, which cannot be cut short: the choice of its length, and a sober check. -->
<script lang="ts">
  import { formatCount, formatMoment } from '../i18n/formats';
  import { line } from '../line/line';
  import Choice from '../ui/Choice.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Panel from '../ui/Panel.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import { endOf, type Unit } from './entries';
  import LostEntries from './LostEntries.svelte';
  import { text } from './text';

  interface Props {
    wording: { title: string; note: string; begin: string; running: (until: string) => string };
    lengths: number[];
    unit: Unit;
    untilMs: number | null;
    begin: (length: number) => Promise<void>;
  }

  const { wording, lengths, unit, untilMs, begin }: Props = $props();
  const t = $derived(text());
  let chosen = $state<number>();
  const length = $derived(chosen ?? lengths[0]!);
  let asking = $state(false);
  const lengthOf = (count: number) =>
    unit === 'month' && count % 12 === 0
      ? formatCount(count / 12, 'year')
      : formatCount(count, unit);
</script>

<Panel title={wording.title} note={wording.note}>
  <div role="status">
    {#if untilMs}<p class="problem">{wording.running(formatMoment(untilMs))}</p>{/if}
  </div>
  <Choice
    legend={t.howLong}
    options={lengths}
    label={lengthOf}
    bind:value={() => length, (one) => (chosen = one)}
  />
  <button class="button" onclick={() => (asking = true)}>{wording.begin}</button>
</Panel>

{#if asking}
  <Confirm
    title="{wording.title}: {lengthOf(length)}"
    action={t.confirm}
    submit={() => begin(length)}
    onclose={() => (asking = false)}
  >
    <p>{t.whatItDoes(lengthOf(length))}</p>
    <LostEntries untilMs={endOf(line.now(), length, unit)} />
    {#if untilMs}<p>{t.neverSooner(formatMoment(untilMs))}</p>{/if}
    <Toggle required checked={false}>{t.understood}</Toggle>
  </Confirm>
{/if}

<style>
  div:empty {
    position: absolute;
  }
</style>
