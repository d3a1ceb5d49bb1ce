<!-- Offers a tournament's pushes, until the player has answered once on this device. -->
<script lang="ts">
  import { load, save } from '../app/storage';
  import { notices } from '../app/notices.svelte';
  import { push } from './push.svelte';
  import { text } from './text';

  const t = $derived(text());
  const wasAnswered = !!load('push-offered');
  let isAnswered = $state(wasAnswered);
  const isOff = $derived(push.sorts && !push.sorts.includes('tournament'));

  function close() {
    isAnswered = true;
    save('push-offered', true);
    // Its buttons are about to go.
    document.querySelector('main')?.focus({ preventScroll: true });
  }

  async function accept() {
    try {
      await push.choose([...(push.sorts ?? []), 'tournament']);
    } catch (error) {
      return notices.refuse(error);
    }
    close();
    notices.say(push.obstacle ? t.obstacles[push.obstacle] : isOff ? t.notAllowed : t.accepted);
  }

  if (!wasAnswered && !push.sorts) push.check().catch(() => {});
</script>

{#if !isAnswered && isOff && !push.obstacle}
  <div class="offer stack">
    <p>{t.offer}</p>
    <div class="row">
      <button class="button" onclick={accept}>{t.accept}</button>
      <button class="button quiet" onclick={close}>{t.decline}</button>
    </div>
  </div>
{/if}

<style>
  .offer {
    gap: 0.5rem;
    padding: 0.75rem;
    border-radius: 0.75rem;
    background: var(--sunken);
    font-size: 0.9rem;
  }
</style>
