<!-- A room's link for onlookers. It waits for the match, and goes on to each rematch. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Frame from '../app/Frame.svelte';
  import { notices } from '../app/notices.svelte';
  import { describeSetup, words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import { roomCodeIn } from '../lobby/room-code';
  import Empty from '../ui/Empty.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Page from '../ui/Page.svelte';
  import { text } from './text';
  import Watch from './Watch.svelte';

  const { code }: { code: string } = $props();
  const t = $derived(text());
  const w = $derived(words());
  const live = new Live('room', () => roomCodeIn(code) || '-');
  // It stays when the room is gone.
  let tableId = $state<string>();

  $effect(() => {
    const latest = live.value?.table_to_watch ?? live.value?.table_id;
    if (!latest || latest === tableId) return;
    if (tableId) untrack(() => notices.say(t.rematch));
    tableId = latest;
  });
</script>

{#if tableId}
  <Watch id={tableId} />
{:else}
  <Frame>
    <Page title={w.screens.watch}>
      <Loaded from={live}>
        {#snippet children(room)}
          {#if room.seat !== null}
            <p>{t.youAreIn}</p>
            <a class="button primary" href={room.path}>{t.toRoom}</a>
          {:else}
            <p class="muted">{describeSetup(room)}</p>
            <div role="status">
              {#if room.allows_onlookers}<Empty icon="tea" text={t.notStarted} />
              {:else}<Empty icon="lock" text={t.roomClosed} />{/if}
            </div>
          {/if}
        {/snippet}
      </Loaded>
      <a class="button" href="/">{w.toLobby}</a>
    </Page>
  </Frame>
{/if}
