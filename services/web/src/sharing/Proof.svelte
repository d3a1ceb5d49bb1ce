<!-- What the visitor's own browser found when it dealt the match again. -->
<script lang="ts">
  import type { SharedMatch } from '../api/schema';
  import { saveJson } from '../app/download';
  import { text as tableText } from '../table/text';
  import { text as trustText } from '../trust/text';
  import type { Verdict } from '../trust/verify';
  import Icon from '../ui/Icon.svelte';
  import { nameAt } from './shared-match';
  import { text } from './text';

  const { match, verdict }: { match: SharedMatch; verdict: Verdict } = $props();
  const t = $derived(text());
  const trust = $derived(trustText());
  const { record } = $derived(match);
  const parts = $derived([
    [trust.proofParts.commitment, record.fairness.commitment],
    [trust.proofParts.serverSeed, record.fairness.server_seed],
    ...record.fairness.client_seeds.map((seed, seat) => [t.seedOf(nameAt(match, seat)), seed]),
  ]);
</script>

<strong class={verdict.outcome}>
  <Icon name={verdict.outcome === 'proven' ? 'shield' : 'warning'} />
  {verdict.outcome === 'proven' ? t.proven : trust.outcomes[verdict.outcome]}
</strong>
{#if verdict.outcome === 'proven'}
  <p class="muted">{t.checked(record.hands.length)}</p>
  <ul>
    {#each Object.values(t.steps) as step (step)}
      <li><span class="proven"><Icon name="check" /></span>{step}</li>
    {/each}
  </ul>
{:else if verdict.outcome === 'unproven'}
  <p class="muted">{trust.gaps[verdict.gap]}</p>
{:else}
  <p class="muted">{trust.faults[verdict.fault]} {trust.keepRecord}</p>
{/if}
<details>
  <summary>{trust.proof}</summary>
  {#each parts as [part, value], at (at)}
    <p class="muted">{part} <code>{value || '–'}</code></p>
  {/each}
  <p class="muted">{t.limits}</p>
</details>
<button class="button" onclick={() => saveJson(`pisti-${match.ended_at_ms}.json`, record)}>
  <Icon name="download" />{tableText().download}
</button>

<style>
  strong,
  li {
    display: flex;
    align-items: center;
    gap: 0.45rem;
  }
  strong {
    color: var(--warning);
  }
  .proven {
    display: flex;
    color: var(--good);
  }
  ul {
    display: grid;
    gap: 0.3rem;
    padding: 0;
    font-size: 0.9rem;
  }
  summary {
    padding: 0.25rem 0;
    font-weight: 600;
    cursor: pointer;
  }
  details p {
    margin-top: 0.35rem;
    font-size: 0.82rem;
    overflow-wrap: anywhere;
  }
  code {
    display: block;
    color: var(--ink);
    user-select: all;
  }
</style>
