<!-- In a room: the host's switch, what the others are told of it, and the link for onlookers. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import type { Room } from '../api/schema';
  import { allowOnlookers } from '../api/watching';
  import { notices } from '../app/notices.svelte';
  import Icon from '../ui/Icon.svelte';
  import Toggle from '../ui/Toggle.svelte';
  import OnlookersLink from './OnlookersLink.svelte';
  import { Switch } from './switch.svelte';
  import { text } from './text';

  const { room, act }: { room: Room; act: (action: () => Promise<Room>) => Promise<void> } =
    $props();
  const t = $derived(text());
  const isHost = $derived(room.seat === room.host_seat);
  const allows = $derived(room.allows_onlookers);
  const allowing = new Switch(
    () => allows,
    (on) => act(() => allowOnlookers(room.code, on)),
  );
  let before: boolean | undefined;

  $effect(() => {
    if (before === !allows)
      untrack(() => isHost || notices.say(allows ? t.nowAllowed : t.nowClosed));
    before = allows;
  });
</script>

{#if isHost}
  <div>
    <Toggle bind:checked={allowing.isOn}>{t.allow}</Toggle>
    <p class="muted">{t.allowNote}</p>
  </div>
{:else if allows}
  <p class="told"><Icon name="eye" />{t.allowed}</p>
{/if}
{#if allows && session.me?.refuses_onlookers}
  <p class="problem">{t.youRefuse}</p>
{:else if allows}
  <OnlookersLink path="/watch/r/{room.code}" note={t.linkNote} />
{/if}

<style>
  .told {
    display: flex;
    align-items: center;
    gap: 0.6rem;
  }
</style>
