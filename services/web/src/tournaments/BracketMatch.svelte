<script lang="ts">
  import type { Bracket, BracketMatch } from '../api/schema';
  import { words } from '../i18n/words';
  import PlayerName from '../players/PlayerName.svelte';
  import Icon from '../ui/Icon.svelte';
  import WatchLink from '../watch/WatchLink.svelte';
  import { text } from './text';

  const { match, teams }: { match: BracketMatch; teams: Bracket['teams'] } = $props();
  const t = $derived(text());
  const note = $derived(t.matchNotes[match.decided_by ?? match.status]);
  const seated = $derived(
    teams
      .filter(({ seed }) => seed === match.first || seed === match.second)
      .flatMap((team) => team.players),
  );
  const plays = $derived(seated.some(({ me }) => me));
  const label = $derived(seated.map(({ name }) => name ?? words().formerPlayer).join(', '));
</script>

<div>
  {#each [match.first, match.second] as seed, side (side)}
    {const players = $derived(teams.find((team) => team.seed === seed)?.players ?? [])}
    {const won = $derived(seed !== null && seed === match.winner)}
    <p class={{ won, me: players.some(({ me }) => me) }}>
      <span class="names">
        {#each players as { name }, at (at)}
          {#if at}&nbsp;&amp;<br />{/if}{#if name}<PlayerName {name}>
              {name}
            </PlayerName>{:else}{words().formerPlayer}{/if}
        {:else}–{/each}
      </span>
      {#if won}<Icon name="check" /><span class="unseen">{t.winner}</span>{/if}
      {match.totals[side]}
    </p>
  {/each}
  {#if note}
    <p class="muted">
      {note}
      {#if match.table_id && !plays}<WatchLink tableId={match.table_id} {label} />{/if}
    </p>
  {/if}
</div>

<style>
  div {
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: 0.6rem;
    font-size: 0.875rem;
    font-variant-numeric: tabular-nums;
  }
  p {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    padding: 0.3rem 0.5rem;
  }
  p + p {
    border-top: 1px solid var(--line);
  }
  .names {
    flex: 1;
    /* Partners' links need 24 pixels each. */
    line-height: 1.5rem;
    white-space: nowrap;
  }
  .won {
    font-weight: 700;
  }
  .me {
    background: #f3d596;
    color: #2b1b12;
  }
  .muted {
    justify-content: space-between;
    padding-block: 0.1rem;
    background: var(--sunken);
    font-size: 0.75rem;
  }
  .muted :global(a.button) {
    min-height: 2rem;
  }
</style>
