<!-- What the player has left open: a table, a room, a ticket, a practice match, new Terms. -->
<script lang="ts">
  import { admission } from '../account/admission.svelte';
  import { session } from '../account/session.svelte';
  import { Live } from '../line/live.svelte';
  import { savedMatch } from '../offline/saved-match';
  import { pathTo } from './seating';
  import { text } from './text';

  const t = $derived(text());
  const practice = savedMatch();
  const whereabouts = new Live('queue');
  const where = $derived(whereabouts.value);
  const path = $derived(where && pathTo(where));
</script>

{#if where && path}
  <a class="button primary" href={path}>
    {#if where.table_id}{where.mode === 'practice'
        ? t.resumePractice
        : t.backToTable}{:else}{where.room_code ? t.backToRoom : t.backToQueue}{/if}
  </a>
{/if}
{#if practice && !practice.over}<a class="button" href="/practice">{t.resumePractice}</a>{/if}
{#if session.me && !session.me.terms_current}
  <button class="button" onclick={() => admission.ask('terms')}>{t.newTerms}</button>
{/if}
