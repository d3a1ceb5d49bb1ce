<!-- Whether anything of ours went wrong, and then the likely causes of a complaint by topic. -->
<script lang="ts">
  import type { Case, Finding } from '../../api/schema';
  import FindingList from './FindingList.svelte';
  import Proof from './Proof.svelte';
  import { text } from './text';

  const t = $derived(text());
  interface Props {
    file: Case;
    /** The seat of whoever complains, whose findings come first; -1 for none. */
    ownSeat: number;
    show: (finding: Finding) => void;
  }

  const { file, ownSeat, show }: Props = $props();
  const columns = $derived([
    { ...t.topics.capture, topics: ['capture'] },
    { ...t.topics.chips, topics: ['chips'] },
    { ...t.topics.clock, topics: ['clock', 'seat'] },
  ]);

  const having = (...verdicts: string[]) =>
    file.findings.filter((one) => verdicts.includes(one.verdict));
  const faults = $derived(having('fault').length);
  const doubts = $derived(having('fault', 'unchecked'));
  const remarks = $derived(
    having('note', 'ok').sort((a, b) => Number(b.seat === ownSeat) - Number(a.seat === ownSeat)),
  );
  const hasLog = $derived(file.timeline.some((one) => one.event));
  const unproven = $derived(having('note').filter((one) => one.topic === 'deal'));
  const headline = $derived(faults ? t.faults(faults) : doubts.length ? t.partlyChecked : t.sound);
</script>

<section class={['panel stack', { faults, sound: !doubts.length }]} aria-label={t.findings}>
  <div class="bar">
    <h2>{headline}</h2>
    {#if !doubts.length}<p class="muted">
        {t.soundMeans}
      </p>{/if}
    <div class="end"><Proof {file} /></div>
  </div>
  {#if doubts.length || unproven.length}<FindingList
      findings={[...doubts, ...unproven]}
      {show}
    />{/if}
  <div class="topics">
    {#each columns as { title, topics, none } (title)}
      {const findings = $derived(remarks.filter((one) => topics.includes(one.topic)))}
      <div>
        <h3>
          {title}
          {#if findings.length > 2}<span class="muted">({findings.length})</span>{/if}
        </h3>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
        <div class="scrolled" role="group" aria-label={title} tabindex="0">
          {#if findings.length}<FindingList {findings} {show} />
          {:else}<p class="muted">{hasLog ? none : t.notKnown}</p>{/if}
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
