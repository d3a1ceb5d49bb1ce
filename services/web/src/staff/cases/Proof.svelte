<!-- The checks of the log and the deal, with the seeds and hashes behind them. -->
<script lang="ts">
  import Dialog from '../../ui/Dialog.svelte';
  import type { Case } from '../../api/schema';
  import FindingList from './FindingList.svelte';

  const { file }: { file: Case } = $props();
  const TOPICS = ['log', 'hash', 'result', 'deal', 'standings'];
  const { proof, match } = $derived(file);
  const values = $derived(
    [
      ['Server’s commitment', proof?.commitment],
      ['Server’s seed', proof?.server_seed],
      ...match.seats.flatMap((_, seat) => [
        [`Seat ${seat}’s pledge`, proof?.seed_hashes[seat]],
        [`Seat ${seat}’s seed`, proof?.client_seeds[seat]],
      ]),
      ['Hash given to players', match.outcome?.log_hash],
    ].filter(([, value]) => value),
  );
  let open = $state(false);
</script>

<button class="button" onclick={() => (open = true)}>Checks and proof</button>
{#if open}
  <Dialog title="Checks and proof" onclose={() => (open = false)}>
    <FindingList findings={file.findings.filter((one) => TOPICS.includes(one.topic))} />
    <dl class="facts">
      {#each values as [name, value] (name)}
        <dt>{name}</dt>
        <dd><code>{value}</code></dd>
      {/each}
    </dl>
  </Dialog>
{/if}
