<!-- The checks of the log and the deal, with the seeds and hashes behind them. -->
<script lang="ts">
  import Dialog from '../../ui/Dialog.svelte';
  import type { Case } from '../../api/schema';
  import FindingList from './FindingList.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { file }: { file: Case } = $props();
  const TOPICS = ['log', 'hash', 'result', 'deal', 'standings'];
  const { proof, match } = $derived(file);
  const values = $derived(
    [
      [t.commitment, proof?.commitment],
      [t.serverSeed, proof?.server_seed],
      ...match.seats.flatMap((_, seat) => [
        [t.pledgeOf(seat), proof?.seed_hashes[seat]],
        [t.seedOf(seat), proof?.client_seeds[seat]],
      ]),
      [t.logHash, match.outcome?.log_hash],
    ].filter(([, value]) => value),
  );
  let open = $state(false);
</script>

<button class="button" onclick={() => (open = true)}>{t.proof}</button>
{#if open}
  <Dialog title={t.proof} onclose={() => (open = false)}>
    <FindingList findings={file.findings.filter((one) => TOPICS.includes(one.topic))} />
    <dl class="facts">
      {#each values as [name, value] (name)}
        <dt>{name}</dt>
        <dd><code>{value}</code></dd>
      {/each}
    </dl>
  </Dialog>
{/if}
