<!-- Goes to the player or the match that is named. -->
<script lang="ts">
  import { isRefusal } from '../api/http';
  import { router } from '../app/router.svelte';
  import { sentenceFor } from '../i18n/refusals';
  import { search } from './api/cases';
  import { text } from './text';
  import { mistake } from './typed';

  const AN_ID = /^0[0-9a-z]{25}$/i;
  const t = $derived(text());
  let typed = $state('');
  let problem = $state.raw<unknown>();

  function explain(error: unknown): never {
    if (!isRefusal(error, 'unavailable') || AN_ID.test(typed.trim())) throw error;
    throw mistake(t.namesDown);
  }

  async function find() {
    const { player, matches } = await search(typed).catch(explain);
    if (player) router.go(`/staff/players/${player.account_id}`);
    else if (matches[0]) router.go(`/staff/matches/${matches[0].table_id}`);
    else throw mistake(t.notFound(typed.trim()));
    typed = '';
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    problem = undefined;
    find().catch((error) => (problem = error));
  }
</script>

<form role="search" {onsubmit} onfocusout={() => (problem = undefined)}>
  <input
    class="input"
    type="search"
    required
    maxlength="200"
    aria-label={t.searchFor}
    placeholder={t.searchHint}
    bind:value={typed}
  />
  <button class="button">{t.find}</button>
  {#if problem}<p class="problem quoted" role="alert">{sentenceFor(problem)}</p>{/if}
</form>

<style>
  form {
    position: relative;
    display: flex;
    gap: 0.4rem;
    width: min(20rem, 90vw);
  }
  p {
    position: absolute;
    inset: calc(100% + 0.3rem) 0 auto;
    z-index: 10;
    box-shadow: 0 4px 16px #0004;
  }
</style>
