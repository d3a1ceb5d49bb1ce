<!-- The newest challenge that waits for the player, and the newest of their own. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { Challenge, Challenges } from '../api/schema';
  import Call from '../calls/Call.svelte';
  import { formatClock } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { line } from '../line/line';
  import { Live } from '../line/live.svelte';
  import { runningTable } from '../lobby/following.svelte';
  import Action from '../ui/Action.svelte';
  import { accept, dismiss } from './challenging';
  import { text } from './text';

  const { challenges }: { challenges: Challenges } = $props();
  const WHILE_PLAYING_MS = 8000;
  const t = $derived(text());
  const queue = new Live('queue');
  const isPlaying = $derived(!!runningTable(queue.value));
  // Closing a card answers nothing.
  const closed = new SvelteSet<string>();
  let now = $state(line.now());

  const isOpen = (one: Challenge) => one.until_ms > now && !closed.has(one.challenge_id);
  // One who is playing is told, and is asked again if the match ends in time.
  const isDue = (one: Challenge) => !isPlaying || now - one.at_ms < WHILE_PLAYING_MS;
  const received = $derived(challenges.received.filter((one) => isOpen(one) && isDue(one)));
  const sent = $derived(challenges.sent.filter(isOpen));
  const nameOf = ({ name }: Challenge) => name ?? words().formerPlayer;
  const noteOf = (one: Challenge) =>
    `${words().ruleSets[one.rules]} · ${one.target} · ${formatClock(one.until_ms - Math.max(now, one.at_ms))}`;

  $effect(() => {
    const timer = setInterval(() => (now = line.now()), 1000);
    return () => clearInterval(timer);
  });
</script>

<!-- By its id, so that a tap or a key that was meant for one card never answers the next. -->
{#each received.slice(0, 1) as one (one.challenge_id)}
  <Call
    title={t.challenges(nameOf(one))}
    note={noteOf(one)}
    isTimer
    dismiss={async () => closed.add(one.challenge_id)}
  >
    {#snippet more()}
      {#if queue.value?.ticket}<small>{t.leavesQueue}</small>{/if}
      {#if one.met_at_table_id && !isPlaying}
        <a href="/history/{one.met_at_table_id}">{t.lastMatch}</a>
      {/if}
      {#if received.length > 1}<small>{t.more(received.length - 1)}</small>{/if}
    {/snippet}
    <div>
      {#if !isPlaying}<Action kind="primary" run={() => accept(one)}>{t.accept}</Action>{/if}
      <Action run={() => dismiss(one)}>{t.decline}</Action>
    </div>
  </Call>
{/each}
{#each sent.slice(0, 1) as one (one.challenge_id)}
  <Call
    title={t.waitingFor(nameOf(one))}
    note={noteOf(one)}
    isTimer
    dismiss={async () => sent.forEach(({ challenge_id }) => closed.add(challenge_id))}
  >
    {#snippet more()}
      {#if sent.length > 1}<small>{t.more(sent.length - 1)}</small>{/if}
    {/snippet}
    <div><Action run={() => dismiss(one)}>{t.withdraw}</Action></div>
  </Call>
{/each}

<style>
  div {
    display: grid;
    gap: 0.4rem;
  }
  div :global(.button) {
    padding-inline: 0.6rem;
  }
  a {
    justify-self: start;
    padding-block: 0.25rem;
    font-size: 0.9rem;
  }
</style>
