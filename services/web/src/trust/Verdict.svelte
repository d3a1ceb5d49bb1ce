<script lang="ts">
  import { untrack } from 'svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import type { MatchRecord } from '../rules/record';
  import type { Totals } from '../rules/scoring';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';
  import { verify } from './verify';
  import type { Witness } from './witness';

  const {
    load,
    witness,
    totals,
    logHash,
    disputePath,
  }: {
    load: () => Promise<MatchRecord>;
    witness?: Witness;
    totals: Totals;
    logHash?: string;
    disputePath: string;
  } = $props();
  const t = $derived(text());
  async function check() {
    const record = await load();
    const proof = {
      commitment: record.fairness?.commitment,
      serverSeed: record.fairness?.server_seed,
      ownSeed: witness?.seed,
      logHash,
    };
    return { verdict: verify(record, witness, totals), proof };
  }

  let checking = $state.raw(untrack(check));
</script>

<div role="status">
  {#await checking}
    <p class="muted">{t.checking}</p>
  {:then { verdict, proof }}
    <strong class={verdict.outcome}>
      <Icon name={verdict.outcome === 'proven' ? 'check' : 'warning'} />{t.outcomes[
        verdict.outcome
      ]}
    </strong>
    <p class="muted">
      {#if verdict.outcome === 'proven'}{t.proven}
      {:else if verdict.outcome === 'unproven'}{t.gaps[verdict.gap]}
      {:else}{t.faults[verdict.fault]} {t.keepRecord}{/if}
    </p>
    <details>
      <summary class="muted">{t.proof}</summary>
      {#each Object.entries(proof).filter(([, value]) => value) as [part, value] (part)}
        <p class="muted">{t.proofParts[part as keyof typeof proof]} <code>{value}</code></p>
      {/each}
      <p class="muted">{t.logHashMeans} <a href={disputePath}>{t.dispute}</a></p>
    </details>
  {:catch error}
    <p class="muted">{sentenceFor(error)}</p>
    <button class="button" onclick={() => (checking = check())}>{words().retry}</button>
  {/await}
</div>

<style>
  div {
    padding: 0.7rem 0.85rem;
    border-radius: 0.75rem;
    background: var(--sunken);
  }
  strong {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    color: var(--warning);
  }
  .muted {
    font-size: 0.82rem;
    line-height: 1.35;
  }
  summary {
    padding: 0.25rem 0;
    cursor: pointer;
  }
  details p {
    margin-top: 0.35rem;
  }
  code {
    display: block;
    color: var(--ink);
    overflow-wrap: anywhere;
    user-select: all;
  }
  .proven {
    color: var(--good);
  }
</style>
