<script lang="ts">
  import { words } from '../../i18n/words';
  import { text as tournaments } from '../../tournaments/text';
  import Choice from '../../ui/Choice.svelte';
  import Field from '../../ui/Field.svelte';
  import { createTournament } from '../api/tournaments';
  import { countIn, optionalCountIn } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { after }: { after: () => unknown } = $props();
  const blank = () => ({ name: '', starts: '', ends: '', prizes: '', fewest: '', most: '' });
  let typed = $state(blank());
  let format = $state<'knockout' | 'points'>('knockout');
  let players = $state<2 | 4>(2);

  const create = (key: string) =>
    createTournament(key, {
      name: typed.name.trim() || undefined,
      format,
      players,
      starts_at_ms: Date.parse(typed.starts),
      ends_at_ms: format === 'points' ? Date.parse(typed.ends) : undefined,
      // `5000,500` is refused, as its comma may part thousands or prizes.
      prizes: typed.prizes
        .split(/,?\s+/)
        .filter(Boolean)
        .map((one) => countIn(one, t.prizes)),
      min_entrants: optionalCountIn(typed.fewest, t.fewest),
      max_entrants: optionalCountIn(typed.most, t.most),
    });
</script>

<Deed
  opener={t.newTournament}
  kind="primary"
  title={t.newTournament}
  action={t.announce}
  done={t.announced}
  reset={() => (typed = blank())}
  submit={create}
  {after}
>
  <Field label={t.name} name="name" required={false} bind:value={typed.name} />
  <Choice
    legend={t.format}
    options={['knockout', 'points'] as const}
    label={(one) => tournaments().formats[one]}
    bind:value={format}
  />
  <Choice
    legend={t.table}
    options={[2, 4] as const}
    label={(size) => words().sizes[size]}
    bind:value={players}
  />
  <Field label={t.starts} name="starts_at_ms" type="datetime-local" bind:value={typed.starts} />
  {#if format === 'points'}<Field
      label={t.ends}
      name="ends_at_ms"
      type="datetime-local"
      bind:value={typed.ends}
    />{/if}
  <Field
    label={t.prizes}
    name="prizes"
    help={t.prizesHelp}
    required={false}
    bind:value={typed.prizes}
  />
  <div class="pair">
    <Field
      label={t.fewest}
      name="min_entrants"
      inputmode="numeric"
      required={false}
      bind:value={typed.fewest}
    />
    <Field
      label={t.most}
      name="max_entrants"
      inputmode="numeric"
      required={false}
      bind:value={typed.most}
    />
  </div>
</Deed>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.875rem;
  }
</style>
