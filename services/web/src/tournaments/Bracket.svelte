<!-- A knock-out's rounds, side by side. -->
<script lang="ts">
  import { Live } from '../line/live.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import BracketMatch from './BracketMatch.svelte';
  import { text } from './text';

  const { id }: { id: string } = $props();
  const t = $derived(text());
  const bracket = new Live('bracket', () => id);
</script>

<Panel title={t.bracket}>
  <Loaded from={bracket}>
    {#snippet children({ rounds, teams, matches })}
      <!-- It scrolls sideways, which a keyboard can do only if it takes the focus. -->
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="rounds" role="group" aria-label={t.bracket} tabindex="0">
        {#each { length: rounds }, index (index)}
          {const inRound = $derived(matches.filter(({ round }) => round === index + 1))}
          <div class="round">
            <h3>{t.lastRounds[rounds - index - 1] ?? t.round(index + 1)}</h3>
            <ol>
              {#each inRound.toSorted((a, b) => a.slot - b.slot) as match (match.slot)}
                <li><BracketMatch {match} {teams} /></li>
              {/each}
            </ol>
          </div>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Panel>

<style>
  .rounds {
    position: relative;
    display: flex;
    overflow-x: auto;
  }
  .round {
    display: flex;
    flex: 1 0 auto;
    min-width: 9rem;
    flex-direction: column;
  }
  h3 {
    margin-bottom: 0.25rem;
    color: var(--muted);
    font-size: 1rem;
  }
  ol {
    display: grid;
    flex: 1;
    grid-auto-rows: 1fr;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: grid;
    align-items: center;
    padding: 0.3rem 0;
  }
  .round:not(:last-child) li {
    padding-right: 0.6rem;
  }
  .round:not(:first-child) li {
    padding-left: 0.6rem;
  }
  /* The lines that join two matches to the one that their winners play. */
  .round:not(:last-child) li::after,
  .round:not(:first-child) li::before {
    position: absolute;
    width: 0.6rem;
    border: 0 solid var(--edge);
    content: '';
  }
  .round:not(:last-child) li:nth-child(odd)::after {
    inset: 50% 0 0 auto;
    border-width: 1px 1px 0 0;
  }
  .round:not(:last-child) li:nth-child(even)::after {
    inset: 0 0 50% auto;
    border-width: 0 1px 1px 0;
  }
  .round:not(:first-child) li::before {
    inset: 50% auto auto 0;
    border-top-width: 1px;
  }
</style>
