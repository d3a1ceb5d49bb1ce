<!-- A match on one screen: the complaint and the remedies, the findings, the timeline and the table. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { formatMoment } from '../../i18n/formats';
  import { words } from '../../i18n/words';
  import Action from '../../ui/Action.svelte';
  import { exportCase } from '../api/cases';
  import type { Case, Finding } from '../../api/schema';
  import { opponentsIn, placeOf, stakeOf, stateOf } from '../describe';
  import { text as shared } from '../text';
  import Heading from '../ui/Heading.svelte';
  import Complaint from './Complaint.svelte';
  import Findings from './Findings.svelte';
  import PastTable from './PastTable.svelte';
  import Remedies from './Remedies.svelte';
  import Timeline from './Timeline.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { file, reload }: { file: Case; reload: () => Promise<void> } = $props();
  const { match, timeline } = $derived(file);
  const complainant = $derived(
    (file.disputes.find((one) => !one.dispute.answer) ?? file.disputes[0])?.player.account_id,
  );
  const ownSeat = $derived(match.seats.findIndex((one) => one.account_id === complainant));
  const isPlayedOut = $derived(!!match.outcome && !match.outcome.void_reason);
  const note = $derived(
    [
      stateOf(match),
      placeOf(match),
      stakeOf(match),
      t.terms(words().ruleSets[match.rules], match.target),
      formatMoment(match.formed_at_ms),
      match.table_id,
    ].join(' · '),
  );

  const firstDeal = () => timeline.findIndex((one) => one.event?.kind === 'hand_dealt');
  let at = $state(untrack(() => Math.max(0, firstDeal())));
  let seat = $state(untrack(() => Math.max(0, ownSeat)));
  let lines: Timeline;

  function show({ position }: Finding) {
    lines.reveal(timeline.findIndex((one) => one.event?.position === position));
  }
</script>

<Heading title={opponentsIn(match)} {note}>
  <Action run={reload}>{shared().refresh}</Action>
  {#if isPlayedOut}<Action run={() => exportCase(match.table_id)}>{t.export}</Action>{/if}
</Heading>

<div class="case">
  <div class="findings"><Findings {file} {ownSeat} {show} /></div>
  <div class="lines"><Timeline {file} bind:at bind:this={lines} /></div>
  <div class="table"><PastTable {file} {at} bind:seat /></div>
  <div class="desk stack">
    {#each file.disputes as entry (entry.dispute.dispute_id)}<Complaint {entry} {reload} />{/each}
    <Remedies {file} {isPlayedOut} {reload} />
  </div>
</div>

<style>
  .case {
    display: grid;
    grid-template: 'findings' auto 'lines' 28rem 'table' 34rem 'desk' auto / minmax(0, 1fr);
    gap: 0.875rem;
  }
  @media (min-width: 70rem) {
    .case {
      /* The last row takes what the desk needs beyond the table, which keeps its own height. */
      grid-template:
        'findings findings desk' min-content
        'lines table desk' clamp(32rem, 100dvh - 26rem, 46rem)
        '. . desk' 1fr / minmax(0, 1.2fr) minmax(0, 1fr) 21rem;
    }
  }
  .findings {
    grid-area: findings;
  }
  .lines,
  .table {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    /* They take the row's height, and give it none of their own. */
    contain: size;
  }
  .lines {
    grid-area: lines;
  }
  .table {
    grid-area: table;
  }
  .desk {
    grid-area: desk;
  }
</style>
