<script lang="ts">
  import { tick, untrack } from 'svelte';
  import Admission from '../account/Admission.svelte';
  import { adultAge } from '../account/adult-age.svelte';
  import Doorway from '../account/Doorway.svelte';
  import { session } from '../account/session.svelte';
  import { waysIn } from '../account/ways-in.svelte';
  import { explain } from '../i18n/refusals';
  import { words } from '../i18n/words';
  import { line } from '../line/line';
  import { Live } from '../line/live.svelte';
  import Question from '../offline/Question.svelte';
  import { stayOnTop } from '../ui/top-layer.svelte';
  import Frame from './Frame.svelte';
  import { notices } from './notices.svelte';
  import { releases } from './releases.svelte';
  import { router } from './router.svelte';
  import { resolve, type Route, type Screen } from './routes';
  import { applySettings } from './settings.svelte';

  const w = $derived(words());
  const account = new Live('account');
  const admitted = $derived(session.ban ? null : session.token);
  let shown = $state.raw<{ Screen: Screen; props: object; route: Route }>();
  let unloadable = $state(false);
  const atTable = $derived(!!shown?.route.bare);

  async function show(path: string) {
    const { route, props } = resolve(path);
    const module = await route.load().catch(() => null);
    if (path !== router.path) return;
    unloadable = !module;
    if (module) shown = { Screen: module.default, props, route };
    await tick();
    // A screen reader must hear that the page has changed.
    if (router.moved && document.activeElement === document.body)
      document.querySelector('main')?.focus({ preventScroll: true });
  }

  void adultAge.refresh();
  void waysIn.refresh();
  $effect(applySettings);
  $effect(() => void show(router.path));
  $effect(() => {
    if (session.token) void session.refresh();
  });
  $effect(() => {
    const token = admitted;
    if (token) return untrack(() => line.open(token));
  });
  $effect(() => {
    const { value } = account;
    if (value) untrack(() => session.show(value));
  });
  $effect(() => {
    // A banned player has no line, on which to hear that the ban is lifted.
    void router.path;
    untrack(() => session.ban && session.isBanned().catch(() => {}));
  });
  $effect(() => {
    if (router.path === '/') return releases.adopt?.();
  });
</script>

<svelte:window onpopstate={router.sync} ononline={() => session.refresh()} />
<svelte:document onclick={router.followLink} />

{#if unloadable}
  <Frame>
    <section class="panel narrow stack">
      <h1>{w.unloadable}</h1>
      <button class="button primary" onclick={() => location.reload()}>{w.retry}</button>
    </section>
  </Frame>
{:else if session.ban && shown && !shown.route.whileBanned}
  <Frame>
    {#await import('../account/Banned.svelte') then { default: Banned }}
      {#if session.ban}<Banned ban={session.ban} />{/if}
    {:catch}
      <p class="problem" role="alert">{explain({ code: 'account_banned', ...session.ban })}</p>
    {/await}
  </Frame>
{:else if shown?.route.bare && (session.token || !shown.route.door)}
  {#key shown}<shown.Screen {...shown.props} />{/key}
{:else if shown}
  <Frame>
    {#if !shown.route.door}
      {#key shown}<shown.Screen {...shown.props} />{/key}
    {:else if session.token}
      <!-- Another tab may change who is signed in. -->
      {#key [shown, session.token]}<shown.Screen {...shown.props} />{/key}
    {:else}
      <Doorway screen={shown.route.door} />
    {/if}
  </Frame>
{/if}

<!-- After the first screen, whose own files must not wait behind these. -->
{#if (shown || unloadable) && session.token && !session.ban}
  {#await import('../calls/Calls.svelte') then { default: Calls }}
    {#key session.token}<Calls {atTable} />{/key}
  {:catch}
    <!-- Out of reach of the server, nobody can call. -->
  {/await}
{/if}

<Admission />
<Question />

<div>
  <div class={['notice', { atTable }]} role="status" {@attach stayOnTop}>
    {#if notices.text}<p>{notices.text}</p>{/if}
  </div>
</div>

<style>
  .notice {
    position: fixed;
    inset: calc(3.75rem + env(safe-area-inset-top)) 1rem auto;
    z-index: 50;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  /* There the cards of calls and notices are at the top too. */
  .atTable:global(:not(dialog > *)) {
    margin-top: var(--calls, 0px);
  }
  /* Over a tall dialog it covers the title, and no button. */
  .notice:global(:is(dialog > *)) {
    inset: calc(0.25rem + env(safe-area-inset-top)) 4rem auto 1rem;
    font-size: 0.85rem;
    line-height: 1.25;
  }
  p {
    overflow-wrap: anywhere;
    padding: 0.6rem 1rem;
    border-radius: 0.75rem;
    background: #fffaf0;
    color: #2b1b12;
    box-shadow: 0 6px 24px #0006;
  }
</style>
