<script lang="ts">
  import { router } from '../app/router.svelte';
  import { refresh } from '../line/live.svelte';
  import Action from '../ui/Action.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Costs from './Costs.svelte';
  import type { TableLink } from './link';
  import { isPublic } from './stakes';
  import type { SeatState } from './state';
  import { text } from './text';

  interface Props {
    table: SeatState;
    link: TableLink;
    onleaving?: () => void;
    onclose: () => void;
  }

  const { table, link, onleaving, onclose }: Props = $props();
  const t = $derived(text());

  async function go(giveUp: () => Promise<void> | undefined) {
    const here = router.path;
    onleaving?.();
    await giveUp();
    void refresh('queue');
    if (router.path === here) router.go('/');
  }
</script>

<Dialog title={t.leave} {onclose}>
  {#if table.mode === 'practice'}
    <p>{t.practiceWaits(table.clock.kept_days)}</p>
    <a class="button primary" href="/">{t.continueLater}</a>
    <Action run={() => go(() => link.endPractice?.())}>{t.endPractice}</Action>
  {:else}
    {#if table.status !== 'starting'}
      <p>{t.leaveWarning} {t.itCosts}</p>
      <Costs {table} />
    {:else if table.mode === 'tournament'}
      <p>{t.itCosts}</p>
      <Costs {table} />
    {:else}
      <p>{t.leaveEarly} {isPublic(table) ? t.leaveOften : ''}</p>
    {/if}
    <div class="row">
      <button class="button" onclick={onclose}>{t.stay}</button>
      <Action kind="primary" run={() => go(() => link.leave())}>{t.leave}</Action>
    </div>
  {/if}
</Dialog>
