<script lang="ts">
  import { session } from '../account/session.svelte';
  import { router } from '../app/router.svelte';
  import { settings } from '../app/settings.svelte';
  import { LEVELS } from '../bots/levels';
  import { describeSetup, words } from '../i18n/words';
  import { TARGETS } from '../rules/rulesets';
  import { site } from '../site/site.svelte';
  import Choice from '../ui/Choice.svelte';
  import Hero from './Hero.svelte';
  import { roomCodeIn } from './room-code';
  import { openRoom, practise } from './seating';
  import { text } from './text';
  import Unfinished from './Unfinished.svelte';

  const t = $derived(text());
  const w = $derived(words());
  const chosen = $derived(describeSetup({ players: settings.players, rules: settings.rules }));
  let typed = $state('');

  function join(event: SubmitEvent) {
    event.preventDefault();
    router.go(`/r/${roomCodeIn(typed) || '-'}`);
  }
</script>

<svelte:head><title>{site.name}</title></svelte:head>

<div class="stack">
  <Unfinished />
  <Hero />
  {#await import('./people/People.svelte')}
    <div class="panel people"></div>
  {:then { default: People }}
    <People />
  {:catch}
    <!-- Out of reach of the server, nobody can be shown. -->
  {/await}
  {#if session.isGuest}
    {#await import('../recovery/CodeOffer.svelte') then { default: CodeOffer }}
      <CodeOffer />
    {:catch}
      <!-- Out of reach of the server, no code can be made. -->
    {/await}
  {/if}
  {#if session.token}
    {#await import('../watch/LobbyOffers.svelte') then { default: LobbyOffers }}
      <LobbyOffers />
    {:catch}
      <!-- Out of reach of the server, there is nothing to watch. -->
    {/await}
  {/if}
  <div class="modes">
    <section class="panel stack">
      <div>
        <h2>{w.practice}</h2>
        <p class="muted">{chosen}. {t.practiceNote}</p>
      </div>
      <div class="row">
        <Choice
          legend={t.level}
          options={LEVELS}
          label={(level) => w.levels[level]}
          bind:value={settings.level}
        />
        <Choice legend={t.target} options={TARGETS} bind:value={settings.target} />
      </div>
      <button class="button primary" onclick={practise}>{t.practise}</button>
      {#await import('../puzzles/PuzzlesLink.svelte') then { default: PuzzlesLink }}
        <PuzzlesLink />
      {:catch}
        <!-- On a first visit that loses the network, there are no puzzles yet. -->
      {/await}
    </section>
    <section class="panel stack">
      <div>
        <h2>{t.friends}</h2>
        <p class="muted">{chosen}. {t.friendsNote}</p>
      </div>
      <div class="row open">
        <Choice legend={t.target} options={TARGETS} bind:value={settings.target} />
        <button class="button primary" onclick={openRoom}>{t.openRoom}</button>
      </div>
      <form onsubmit={join}>
        <input
          class="input"
          required
          aria-label={t.roomCode}
          placeholder={t.roomCode}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck="false"
          bind:value={typed}
        />
        <button class="button">{t.join}</button>
      </form>
    </section>
    <section class="panel stack">
      <div>
        <h2>{t.newHere}</h2>
        <p class="muted">{t.newHereNote}</p>
      </div>
      <a class="button" href="/learn">{w.firstHand}</a>
      <a class="button" href="/rules">{w.rules}</a>
    </section>
  </div>
</div>

<style>
  /* As high as the panel that is on its way, so that what lies below does not jump. */
  .people {
    height: 22.6rem;
  }
  @media (min-width: 48rem) {
    .people {
      height: 15.2rem;
    }
  }
  .modes {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: 0.875rem;
  }
  section > :first-child {
    flex: 1;
  }
  h2 {
    margin-bottom: 0.25rem;
  }
  .open {
    align-items: end;
  }
  form {
    display: flex;
    gap: 0.5rem;
  }
</style>
