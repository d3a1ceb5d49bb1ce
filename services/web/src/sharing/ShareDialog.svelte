<!-- Says what a link shows before one is made, and then hands it over. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { shareMatch } from '../api/shares';
  import { settings } from '../app/settings.svelte';
  import { Live } from '../line/live.svelte';
  import type { Moment } from '../trust/replay-steps';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import LinkPanel from './LinkPanel.svelte';
  import { text } from './text';
  import Withdraw from './Withdraw.svelte';

  const { tableId, moment, onclose }: { tableId: string; moment?: Moment; onclose: () => void } =
    $props();
  const t = $derived(text());
  const own = new Live('share', () => tableId);
  let body = $state<HTMLElement>();
  let withdrawing = $state<string>();

  async function make() {
    own.set({ share: await shareMatch(tableId, settings.language) });
    // The button that had the focus is gone.
    await tick();
    body?.querySelector('button')?.focus();
  }

  function withdrawn() {
    own.set({ share: null });
    onclose();
  }
</script>

<Dialog title={t.shareMatch} {onclose}>
  <div class="stack" bind:this={body}>
    <Loaded from={own}>
      {#snippet children({ share })}
        {#if share}
          <LinkPanel shareId={share.share_id} {moment} />
          <p class="muted">
            {t.whoSees}
            {share.may_name_others ? t.whoIsNamed : t.onlyYouAreNamed}
          </p>
          <div class="row">
            <button class="button quiet" onclick={() => (withdrawing = share.share_id)}>
              {t.withdrawLink}
            </button>
          </div>
        {:else}
          <Form action={t.make} submit={make}>
            <p>{t.whoSees}</p>
            <p>{t.whoIsNamed} {t.canWithdraw}</p>
          </Form>
        {/if}
      {/snippet}
    </Loaded>
  </div>
</Dialog>

{#if withdrawing}
  <Withdraw shareId={withdrawing} ondone={withdrawn} onclose={() => (withdrawing = undefined)} />
{/if}
