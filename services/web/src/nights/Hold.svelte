<!-- The form on which a member announces a tournament for their friends. -->
<script lang="ts">
  import { admission } from '../account/admission.svelte';
  import { withReturn } from '../account/next';
  import { session } from '../account/session.svelte';
  import { isRefusal, Refusal } from '../api/http';
  import { holdNight } from '../api/nights';
  import type { LeagueNightOrder } from '../api/schema';
  import { randomHex } from '../app/random';
  import { router } from '../app/router.svelte';
  import { settings } from '../app/settings.svelte';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { PLAYER_COUNTS, RULES_NAMES } from '../rules/rulesets';
  import Choice from '../ui/Choice.svelte';
  import Empty from '../ui/Empty.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import FriendPicks from './FriendPicks.svelte';
  import { namesIn, sayWhichName } from './inviting';
  import { text } from './text';

  const t = $derived(text());
  const w = $derived(words());
  const circle = new Live('friends');
  const friends = $derived(circle.value?.friends ?? []);
  // Sending the form again, after an answer was lost, gives the same night.
  const request_id = randomHex(16);

  let name = $state('');
  let kind = $state<'evening' | 'season' | 'knockout'>('evening');
  let players = $state(settings.players);
  let rules = $state(settings.rules);
  let legs = $state<1 | 2>(1);
  let gap = $state<1 | 7 | 14>(7);
  let roundsPerNight = $state(1);
  let when = $state<'soon' | 'later'>('soon');
  let starts = $state('');
  let playsToo = $state(true);
  let noGuests = $state(false);
  let picked = $state<string[]>([]);
  let names = $state('');
  const isSeason = $derived(kind === 'season');
  const hasTime = $derived(isSeason || when === 'later');

  const order = (): LeagueNightOrder => ({
    request_id,
    name,
    format: kind === 'knockout' ? 'knockout' : 'round_robin',
    players,
    rules,
    starts_at_ms: hasTime ? Date.parse(starts) : undefined,
    legs: kind === 'knockout' ? undefined : legs,
    days_between_nights: isSeason ? gap : undefined,
    rounds_per_night: isSeason ? roundsPerNight : undefined,
    host_sits_out: !playsToo,
    no_guests: noGuests,
    usernames: namesIn(names),
    friend_ids: picked.filter((id) => friends.some((one) => one.friend_id === id)),
  });

  function explain(error: unknown): never {
    if (isRefusal(error, 'invalid_request') && error.problem.field === 'starts_at_ms')
      throw new Refusal(error.problem, t.mustBeAhead);
    sayWhichName(error);
  }

  async function submit() {
    const here = router.path;
    const night = await admission.run(() => holdNight(order())).catch(explain);
    if (night && router.path === here)
      router.go(`/tournaments/${night.tournament_id}`, { replace: true });
  }
</script>

<Screen title={t.hold} lead={t.lead} back={{ href: '/tournaments', label: w.screens.tournaments }}>
  {#if session.me?.guest}
    <Panel>
      <Empty icon="cup" text={t.needsAccount}>
        <a class="button primary" href={withReturn('/sign-up')}>{t.makeAccount}</a>
      </Empty>
    </Panel>
  {:else}
    <Form action={t.announce} {submit}>
      <Panel>
        <Field
          label={t.name}
          placeholder={t.nameExample}
          required={false}
          maxlength={80}
          autocapitalize="sentences"
          bind:value={name}
        />
        <div>
          <Choice
            legend={t.format}
            options={['evening', 'season', 'knockout'] as const}
            label={(one) => t.kinds[one]}
            bind:value={kind}
          />
          <p class="muted means" aria-live="polite">{t.kindMeans[kind]}</p>
        </div>
        <div class="pairs">
          <Choice
            legend={t.size}
            options={PLAYER_COUNTS}
            label={(size) => w.sizes[size]}
            bind:value={players}
          />
          <Choice
            legend={t.rules}
            options={RULES_NAMES}
            label={(one) => w.ruleSets[one]}
            bind:value={rules}
          />
          {#if kind !== 'knockout'}
            <Choice
              legend={t.legs}
              options={[1, 2] as const}
              label={(one) => t.legCounts[one]}
              bind:value={legs}
            />
          {/if}
          {#if isSeason}
            <Choice legend={t.roundsPerNight} options={[1, 2, 3, 4]} bind:value={roundsPerNight} />
            <Choice
              legend={t.gap}
              options={[1, 7, 14] as const}
              label={(one) => t.gaps[one]}
              bind:value={gap}
            />
          {:else}
            <Choice
              legend={t.when}
              options={['soon', 'later'] as const}
              label={(one) => t.whens[one]}
              bind:value={when}
            />
          {/if}
          {#if hasTime}
            <Field
              label={isSeason ? t.firstNight : t.startsAt}
              type="datetime-local"
              bind:value={starts}
            />
          {/if}
        </div>
        <div>
          <Toggle bind:checked={playsToo}>{t.playsToo}</Toggle>
          <Toggle bind:checked={noGuests}>{t.noGuests}</Toggle>
        </div>
      </Panel>
      <Panel title={t.whom} note={t.whomMeans}>
        <FriendPicks {friends} bind:picked />
        <Field label={t.names} help={t.namesHelp} required={false} bind:value={names} />
      </Panel>
    </Form>
  {/if}
</Screen>

<style>
  .means {
    margin-top: 0.35rem;
  }
  .pairs {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    align-items: end;
    gap: 0.875rem;
  }
</style>
