<!-- What the player has left open: a table, a room, a ticket, a practice match, new Terms. -->
<script lang="ts">
  import { admission } from '../account/admission.svelte';
  import { session } from '../account/session.svelte';
  import { fetchWhereabouts } from '../api/matchmaking';
  import type { Whereabouts } from '../api/schema';
  import { poll } from '../app/poll';
  import { router } from '../app/router.svelte';
  import { savedMatch } from '../offline/saved-match';
  import { follow } from './following';
  import { pathTo } from './seating';
  import { text } from './text';

  const t = $derived(text());
  const practice = savedMatch();
  let where = $state.raw<Whereabouts>();
  const path = $derived(where && pathTo(where));

  function found(answer: Whereabouts) {
    where = answer;
    // Someone who opens the app while their clock is running wants the table, not a link to it.
    if (answer.table_id && !router.moved) router.go(`/t/${answer.table_id}`);
    else if (answer.ticket || answer.room_code) follow();
  }

  $effect(() => {
    where = undefined;
    if (!session.token) return;
    const stop = poll(
      fetchWhereabouts,
      (answer) => (stop(), found(answer)),
      () => {},
    );
    return stop;
  });
</script>

{#if where && path}
  <a class="button primary" href={path}>
    {where.table_id ? t.backToTable : where.room_code ? t.backToRoom : t.backToQueue}
  </a>
{/if}
{#if practice && !practice.over}<a class="button" href="/practice">{t.resumePractice}</a>{/if}
{#if session.me && !session.me.terms_current}
  <button class="button" onclick={() => admission.ask('terms')}>{t.newTerms}</button>
{/if}
