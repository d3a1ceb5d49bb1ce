<script lang="ts">
  import type { PlayerProfile, Trophy } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatDate, formatDay } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { text as league } from '../league/text';
  import { text as tournaments } from '../tournaments/text';
  import Empty from '../ui/Empty.svelte';
  import List from '../ui/List.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Medal from './Medal.svelte';
  import { text } from './text';

  const { profile }: { profile: PlayerProfile } = $props();
  const AT_FIRST = 5;
  const t = $derived(text());
  let showsAll = $state(false);
  const listed = $derived(showsAll ? profile.trophies : profile.trophies.slice(0, AT_FIRST));

  function titleOf({ name, tier, players, format }: Trophy): string {
    if (tier) return league().tierLeague(words().tiers[tier]);
    return name ?? `${words().sizes[players!]} ${tournaments().formats[format!]}`;
  }

  const timeOf = ({ week, at_ms }: Trophy) =>
    week ? t.weekOf(formatDay(week)) : formatDate(at_ms);
</script>

<Panel title={t.trophies}>
  {#if listed.length}
    <ul>
      {#each profile.medals as count, at (at)}
        <li class={{ none: !count }}>
          <Medal place={at + 1} kind="tournament" />
          <strong>{formatNumber(count)}</strong>
          <span class="muted">{t.places[at]}</span>
        </li>
      {/each}
    </ul>
    <List>
      {#each listed as trophy (trophy.tournament_id ?? trophy.week)}
        <Row
          title={titleOf(trophy)}
          notes={[`${t.places[trophy.place - 1]} · ${timeOf(trophy)}`]}
          href={trophy.tournament_id ? `/tournaments/${trophy.tournament_id}` : undefined}
        >
          {#snippet leading()}<Medal place={trophy.place} kind={trophy.kind} />{/snippet}
        </Row>
      {/each}
    </List>
    {#if profile.trophies.length > AT_FIRST}
      <button class="button" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
        {showsAll ? t.fewer : t.more}
      </button>
    {/if}
  {:else}
    <Empty icon="cup" text={t.noTrophies} />
  {/if}
</Panel>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    padding: 0.75rem 0.25rem 0.5rem;
    border-bottom: 5px solid #5a3620;
    border-radius: 0.75rem 0.75rem 0.25rem 0.25rem;
    background: var(--sunken);
    list-style: none;
  }
  li {
    display: grid;
    justify-items: center;
  }
  strong {
    font: 700 1.3rem/1.3 var(--display);
  }
  .none :global(svg) {
    opacity: 0.35;
  }
</style>
