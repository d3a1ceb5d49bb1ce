<script lang="ts">
  import { words } from '../../i18n/words';
  import { text as nights } from '../../nights/text';
  import { RULES_NAMES } from '../../rules/rulesets';
  import { text as tournaments } from '../../tournaments/text';
  import Choice from '../../ui/Choice.svelte';
  import Field from '../../ui/Field.svelte';
  import Toggle from '../../ui/Toggle.svelte';
  import { createTournament } from '../api/tournaments';
  import { countIn, optionalCountIn } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { after }: { after: () => unknown } = $props();
  const blank = () => ({
    name: '',
    starts: '',
    ends: '',
    prizes: '',
    fewest: '',
    most: '',
    days: '',
    rounds: '',
    invitedOnly: false,
    noGuests: false,
  });
  let typed = $state(blank());
  let format = $state<'knockout' | 'round_robin' | 'points'>('knockout');
  let players = $state<2 | 4>(2);
  let rules = $state(RULES_NAMES[0]!);
  let legs = $state<1 | 2>(1);
  // It follows the other two switches, until it is set by hand.
  let amongEntrants = $derived(typed.invitedOnly || typed.noGuests);
  const isRoundRobin = $derived(format === 'round_robin');
  const isSeason = $derived(isRoundRobin && !!typed.days.trim());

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
      rules: format === 'points' ? undefined : rules,
      legs: isRoundRobin ? legs : undefined,
      days_between_nights: isSeason ? countIn(typed.days, t.daysBetweenNights) : undefined,
      rounds_per_night: isSeason
        ? optionalCountIn(typed.rounds, nights().roundsPerNight)
        : undefined,
      invited_only: typed.invitedOnly,
      no_guests: typed.noGuests,
      among_entrants: format === 'points' ? amongEntrants : undefined,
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
    options={['knockout', 'round_robin', 'points'] as const}
    label={(one) => tournaments().formats[one]}
    bind:value={format}
  />
  <Choice
    legend={t.table}
    options={[2, 4] as const}
    label={(size) => words().sizes[size]}
    bind:value={players}
  />
  {#if format !== 'points'}
    <Choice
      legend={nights().rules}
      options={RULES_NAMES}
      label={(one) => words().ruleSets[one]}
      bind:value={rules}
    />
  {/if}
  {#if isRoundRobin}
    <Choice
      legend={nights().legs}
      options={[1, 2] as const}
      label={(one) => nights().legCounts[one]}
      bind:value={legs}
    />
    <Field
      label={t.daysBetweenNights}
      name="days_between_nights"
      help={t.seasonHelp}
      inputmode="numeric"
      required={false}
      bind:value={typed.days}
    />
  {/if}
  {#if isSeason}
    <Field
      label={nights().roundsPerNight}
      name="rounds_per_night"
      inputmode="numeric"
      placeholder="1"
      required={false}
      bind:value={typed.rounds}
    />
  {/if}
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
  <div>
    <Toggle bind:checked={typed.noGuests}>{nights().noGuests}</Toggle>
    <Toggle bind:checked={typed.invitedOnly}>{t.invitedOnly}</Toggle>
    {#if typed.invitedOnly}<p class="muted">{t.inviteAfterwards}</p>{/if}
    {#if format === 'points'}<Toggle bind:checked={amongEntrants}>{t.amongEntrants}</Toggle>{/if}
  </div>
</Deed>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.875rem;
  }
</style>
