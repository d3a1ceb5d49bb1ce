<!-- The choice of table and rules, which holds for every mode, and Quick Play. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import WhoGetsIn from '../account/WhoGetsIn.svelte';
  import { settings } from '../app/settings.svelte';
  import CardFace from '../cards/CardFace.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import PeopleOnly from './PeopleOnly.svelte';
  import { choosesToWait, quickPlay } from './seating';
  import SetupChoice from './SetupChoice.svelte';
  import { text } from './text';

  const t = $derived(text());
</script>

<section class="felt">
  <h1>{t.headline}</h1>
  <div class="fan" aria-hidden="true">
    {#each ['2C', '10D', 'AS', 'JH'] as const as card (card)}<span>
        <CardFace {card} silent />
      </span>{/each}
  </div>
  <div class="choices stack">
    <SetupChoice />
    <p class="muted">{t.ruleNotes[settings.rules]}</p>
    <button class="button primary" onclick={() => quickPlay()}>{t.quickPlay}</button>
    {#if !session.token || session.isGuest}<WhoGetsIn toPlay />{/if}
    <PeopleOnly />
    {#if choosesToWait()}<Toggle bind:checked={settings.anyRules}>{t.anyRules}</Toggle>{/if}
  </div>
</section>

<style>
  section {
    --card: 3rem;
    display: grid;
    grid-template: 'title fan' 'choices choices' / 1fr auto;
    align-items: center;
    gap: 1rem 0.25rem;
    padding: 1.25rem 1rem 0.75rem;
    border: 5px solid #5a3620;
    border-radius: 1.5rem;
    box-shadow:
      inset 0 0 0 1px #eec06a66,
      inset 0 0 40px #0005;
  }
  h1 {
    grid-area: title;
    font-size: min(1.4rem, 5.7vw);
    white-space: pre-line;
  }
  .choices {
    grid-area: choices;
    gap: 0.5rem;
  }
  .fan {
    display: grid;
    grid-area: fan;
    padding: 0 calc(var(--card) * 0.72);
  }
  span {
    grid-area: 1 / 1;
    transform-origin: 50% 150%;
    rotate: -24deg;
  }
  span:nth-child(2) {
    rotate: -8deg;
  }
  span:nth-child(3) {
    rotate: 8deg;
  }
  span:nth-child(4) {
    rotate: 24deg;
  }
  .primary {
    min-height: 3.4rem;
    font: 700 1.35rem var(--display);
  }
  @media (min-width: 48rem) {
    section {
      --card: clamp(8rem, 14vw, 11rem);
      grid-template: 'title fan' 'choices fan' / minmax(0, 26rem) 1fr;
      gap: 1.25rem;
      padding: 2.5rem 2.5rem 2rem;
      border-width: 9px;
      border-radius: 2.25rem;
    }
    h1 {
      font-size: 2.6rem;
    }
    .fan {
      justify-self: center;
      margin-top: -2rem;
    }
  }
</style>
