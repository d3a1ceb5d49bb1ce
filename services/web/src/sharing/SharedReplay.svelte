<!-- A shared match's replay, from its start or from the play that the link names. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { fetchShared } from '../api/shares';
  import { Remote } from '../app/remote.svelte';
  import { hasSideColumn } from '../table/TableLayout.svelte';
  import { OPENING, type Moment } from '../trust/replay-steps';
  import ReplayViewer from '../trust/ReplayViewer.svelte';
  import { text as trustText } from '../trust/text';
  import Dialog from '../ui/Dialog.svelte';
  import Icon from '../ui/Icon.svelte';
  import Panel from '../ui/Panel.svelte';
  import LinkPanel from './LinkPanel.svelte';
  import { pathOf } from './links';
  import Opening from './Opening.svelte';
  import Proof from './Proof.svelte';
  import { prove } from './proof';
  import Scoreboard from './Scoreboard.svelte';
  import { occupantsOf } from './shared-match';
  import { text } from './text';

  const { id, hand, play }: { id: string; hand?: string; play?: string } = $props();
  const t = $derived(text());
  const shared = new Remote(() => fetchShared(id));
  const match = $derived(shared.value);
  const verdict = $derived(match && prove(match.record, match.totals));
  let moment = $state.raw<Moment>(
    untrack(() => (hand ? { hand: Number(hand), plays: Number(play) } : OPENING)),
  );
  let proofOpen = $state(false);
  let passedOn = $state.raw<Moment>();
</script>

{#if match && verdict && verdict.outcome !== 'failed'}
  {const isProven = $derived(verdict.outcome === 'proven')}
  <ReplayViewer
    record={match.record}
    seats={occupantsOf(match)}
    seat={match.seat}
    back={pathOf(id)}
    backLabel={t.toSummary}
    isVisitor
    bind:moment
  >
    {#snippet tools()}
      {#if !hasSideColumn.current}
        <button
          class={['button quiet square', isProven ? 'proven' : 'unproven']}
          aria-label={isProven ? t.proven : trustText().outcomes.unproven}
          onclick={() => (proofOpen = true)}
        >
          <Icon name={isProven ? 'shield' : 'warning'} />
        </button>
      {/if}
    {/snippet}
    {#snippet actions()}
      <button
        class="button quiet square"
        aria-label={t.shareMatch}
        onclick={() => (passedOn = moment)}
      >
        <Icon name="share" />
      </button>
    {/snippet}
    {#snippet side()}
      <Panel felt>
        <Scoreboard {match} />
        {#if match.voided}<p>{t.voided}</p>{/if}
      </Panel>
      <Panel title={t.theDeal}><Proof {match} {verdict} /></Panel>
    {/snippet}
  </ReplayViewer>
  {#if proofOpen}
    <Dialog title={t.theDeal} onclose={() => (proofOpen = false)}>
      <Proof {match} {verdict} />
    </Dialog>
  {/if}
  {#if passedOn}
    <Dialog title={t.shareMatch} onclose={() => (passedOn = undefined)}>
      <LinkPanel shareId={id} moment={passedOn} />
    </Dialog>
  {/if}
{:else}
  <main class="narrow stack" tabindex="-1">
    <h1>{t.sharedMatch}</h1>
    <Opening {shared}>
      {#snippet children(match)}
        <Panel>
          {#if verdict}<Proof {match} {verdict} />{/if}
        </Panel>
      {/snippet}
    </Opening>
  </main>
{/if}

<style>
  .proven {
    color: var(--good);
  }
  .unproven {
    color: var(--warning);
  }
  main {
    padding-inline: 0.875rem;
  }
</style>
