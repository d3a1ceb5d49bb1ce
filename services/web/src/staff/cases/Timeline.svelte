<!-- All that happened, in order. The chosen line is the one that the table shows. -->
<script lang="ts">
  import Icon from '../../ui/Icon.svelte';
  import type { Case, Moment } from '../../api/schema';
  import { formatToSecond } from '../times';
  import { FILTERS, isStriking, tagsOf, type Filter } from './moments';
  import WithCards from './WithCards.svelte';
  import { sentenceOf, text } from './text';

  const t = $derived(text());
  let { file, at = $bindable() }: { file: Case; at: number } = $props();
  const STEP_MS = 1200;
  const PAGE = 10;
  const id = $props.id();

  let filter = $state<Filter>('all');
  let running = $state(false);
  let list: HTMLElement;
  const shown = $derived(
    file.timeline.flatMap((one, index) => (FILTERS[filter](one) ? [index] : [])),
  );

  export function reveal(index: number) {
    if (!shown.includes(index)) filter = 'all';
    at = index;
    running = false;
    list.focus();
  }

  /** So many of the shown lines on, or back. At either end it stays. */
  function step(by: number) {
    const beyond =
      by > 0 ? shown.filter((one) => one > at) : shown.filter((one) => one < at).reverse();
    at = beyond.slice(0, Math.abs(by)).at(-1) ?? at;
  }

  function stepBy(event: KeyboardEvent, steps: Record<string, number>) {
    const by = steps[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(by);
  }

  const keyInList = (event: KeyboardEvent) =>
    stepBy(event, {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -PAGE,
      PageDown: PAGE,
      Home: -Infinity,
      End: Infinity,
    });

  function keyAnywhere(event: KeyboardEvent) {
    if (!(event.target as Element).closest('input, select, textarea, dialog'))
      stepBy(event, { ArrowLeft: -1, ArrowRight: 1 });
  }

  function proofAt({ event }: Moment): [name: string, value: string | null | undefined][] {
    const seat = event?.seat ?? 0;
    if (event?.kind === 'opened') return [[t.commitment, file.proof?.commitment]];
    if (event?.kind === 'seed_pledged') return [[t.pledgeOf(seat), file.proof?.seed_hashes[seat]]];
    if (event?.kind === 'seed_revealed') return [[t.seedOf(seat), file.proof?.client_seeds[seat]]];
    if (event?.kind !== 'ended') return [];
    return [
      [t.serverSeed, file.proof?.server_seed],
      [t.logHash, file.match.outcome?.log_hash],
    ];
  }

  $effect(() => {
    if (!running) return;
    const timer = setInterval(
      () => (shown.some((one) => one > at) ? step(1) : (running = false)),
      STEP_MS,
    );
    return () => clearInterval(timer);
  });

  // Only the list moves: scrollIntoView would move the page too.
  $effect(() => {
    const row = list.children[shown.indexOf(at)] as HTMLElement | undefined;
    if (!row) return;
    const top = row.offsetTop - list.scrollTop;
    if (top < 0 || top + 2 * row.offsetHeight > list.clientHeight)
      list.scrollTop = row.offsetTop - list.clientHeight / 3;
  });
</script>

<svelte:window onkeydown={keyAnywhere} />

<section class="panel">
  <div class="bar">
    <h2 {id}>{t.timeline}</h2>
    <select class="input" aria-label={t.linesToShow} bind:value={filter}>
      {#each Object.entries(t.filters) as [value, name] (value)}<option {value}>
          {name}
        </option>{/each}
    </select>
    <button
      class="button square end"
      aria-label={t.previous}
      title="{t.previous} (←)"
      onclick={() => step(-1)}
    >
      <Icon name="previous" />
    </button>
    <button
      class="button square"
      aria-label={running ? t.pause : t.watch}
      title={running ? t.pause : t.watch}
      onclick={() => (running = !running)}
    >
      <Icon name={running ? 'pause' : 'play'} />
    </button>
    <button class="button square" aria-label={t.next} title="{t.next} (→)" onclick={() => step(1)}>
      <Icon name="next" />
    </button>
  </div>
  {#if !shown.length}<p class="muted">{t.noSuchLine}</p>{/if}
  <div
    class="list"
    role="listbox"
    tabindex="0"
    hidden={!shown.length}
    aria-labelledby={id}
    aria-activedescendant={shown.includes(at) ? `${id}-${at}` : undefined}
    onkeydown={keyInList}
    bind:this={list}
  >
    {#each shown as index (index)}
      {const moment = $derived(file.timeline[index]!)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has both) -->
      <div
        id="{id}-{index}"
        role="option"
        aria-selected={index === at}
        class={{ striking: isStriking(moment) }}
        onclick={() => (at = index)}
      >
        <time>{formatToSecond(moment.at_ms)}</time>
        <span class="tags">
          {#each tagsOf(moment) as tag (tag)}<b>{t.tags[tag]}</b>{/each}
        </span>
        <span class="words">
          {#if moment.event}<WithCards text={sentenceOf(moment)} />{:else}{sentenceOf(moment)}{/if}
          {#each proofAt(moment).filter(([, value]) => value) as [name, value] (name)}
            <small>{name}: <code>{value}</code></small>
          {/each}
        </span>
      </div>
    {/each}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
    padding: 0.6rem 0.8rem;
  }
  select {
    width: auto;
  }
  .list {
    position: relative;
    flex: 1;
    overflow-y: auto;
    font-size: 0.9rem;
    line-height: 1.35;
  }
  [role='option'] {
    display: grid;
    grid-template-columns: 3.7rem 4.9rem minmax(0, 1fr);
    align-items: baseline;
    gap: 0.4rem;
    padding: 0.3rem 0.4rem;
    border-top: 1px solid var(--line);
    cursor: pointer;
  }
  [role='option']:hover {
    background: var(--sunken);
  }
  [role='option'][aria-selected='true'] {
    --muted: #5a4533;
    --accent: #8c1c18;
    background: #f3d596;
    box-shadow: inset 4px 0 #8c1c18;
    color: #2b1b12;
  }
  time,
  small,
  b {
    color: var(--muted);
    font-size: 0.82rem;
    font-variant-numeric: tabular-nums;
  }
  small,
  b {
    display: block;
  }
  .striking b {
    color: var(--accent);
  }
  /* A complaint is in full beside the table. */
  .words {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 8;
    line-clamp: 8;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
</style>
