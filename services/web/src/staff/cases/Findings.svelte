<!-- Whether anything of ours went wrong, and then the likely causes of a complaint by topic. -->
<script lang="ts">
  import type { Case, Finding } from '../../api/schema';
  import FindingList from './FindingList.svelte';
  import Proof from './Proof.svelte';

  interface Props {
    file: Case;
    /** The seat of whoever complains, whose findings come first; -1 for none. */
    ownSeat: number;
    show: (finding: Finding) => void;
  }

  const { file, ownSeat, show }: Props = $props();
  const TOPICS = [
    { title: 'Pişti or not', topics: ['capture'], none: 'No lone card was taken.' },
    { title: 'Chips', topics: ['chips'], none: 'No payout has been confirmed.' },
    {
      title: 'Clock, connection and bots',
      topics: ['clock', 'seat'],
      none: 'Nobody ran out of time, dropped or left.',
    },
  ];

  const having = (...verdicts: string[]) =>
    file.findings.filter((one) => verdicts.includes(one.verdict));
  const faults = $derived(having('fault').length);
  const doubts = $derived(having('fault', 'unchecked'));
  const remarks = $derived(
    having('note', 'ok').sort((a, b) => Number(b.seat === ownSeat) - Number(a.seat === ownSeat)),
  );
  const hasLog = $derived(file.timeline.some((one) => one.event));
  const unproven = $derived(having('note').filter((one) => one.topic === 'deal'));
  const headline = $derived.by(() => {
    if (faults)
      return `Something of ours went wrong: ${faults} ${faults === 1 ? 'fault' : 'faults'}`;
    return doubts.length ? 'No fault so far, but not all is checked' : 'Nothing of ours went wrong';
  });
</script>

<section class={['panel stack', { faults, sound: !doubts.length }]} aria-label="Findings">
  <div class="bar">
    <h2>{headline}</h2>
    {#if !doubts.length}<p class="muted">
        Replayed from its log, the match agrees with its result and payouts.
      </p>{/if}
    <div class="end"><Proof {file} /></div>
  </div>
  {#if doubts.length || unproven.length}<FindingList
      findings={[...doubts, ...unproven]}
      {show}
    />{/if}
  <div class="topics">
    {#each TOPICS as { title, topics, none } (title)}
      {const findings = $derived(remarks.filter((one) => topics.includes(one.topic)))}
      <div>
        <h3>
          {title}
          {#if findings.length > 2}<span class="muted">({findings.length})</span>{/if}
        </h3>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
        <div class="scrolled" role="group" aria-label={title} tabindex="0">
          {#if findings.length}<FindingList {findings} {show} />
          {:else}<p class="muted">{hasLog ? none : 'Not known.'}</p>{/if}
        </div>
      </div>
    {/each}
  </div>
</section>

<style>
  section {
    gap: 0.4rem;
    padding-block: 0.6rem 0.8rem;
    border-left: 6px solid var(--brass);
  }
  .sound {
    border-left-color: var(--good);
  }
  .sound h2 {
    color: var(--good);
  }
  .faults {
    border-left-color: var(--button);
  }
  .faults h2 {
    color: var(--accent);
  }
  .topics {
    display: grid;
    gap: 1rem;
  }
  @media (min-width: 50rem) {
    .topics {
      grid-template-columns: 1.7fr 1fr 1.1fr;
    }
  }
  .scrolled {
    position: relative;
    max-height: 8.6rem;
    margin-top: 0.3rem;
    overflow-y: auto;
  }
</style>
