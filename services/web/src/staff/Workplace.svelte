<!-- The console of whoever is signed in: the menu of their role, and the page. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { Remote } from '../app/remote.svelte';
  import { router } from '../app/router.svelte';
  import { words } from '../i18n/words';
  import Logo from '../site/Logo.svelte';
  import { site } from '../site/site.svelte';
  import Action from '../ui/Action.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { fetchMe } from './api/members';
  import LanguageSwitch from './LanguageSwitch.svelte';
  import OwnPassword from './OwnPassword.svelte';
  import { resolve, ROUTES } from './routes';
  import Search from './Search.svelte';
  import OwnSecondFactor from './second-factor/OwnSecondFactor.svelte';
  import { staff } from './session.svelte';
  import { text } from './text';
  import Heading from './ui/Heading.svelte';

  // An admin may change the role meanwhile.
  const ROLE_CHECK_MS = 60_000;
  const me = new Remote(fetchMe, { everyMs: () => ROLE_CHECK_MS });
  const { route, id } = $derived(resolve(router.path));
  const menu = $derived(ROUTES.filter((one) => one.menu && staff.may(one.action)));
  const t = $derived(text());
  let main: HTMLElement;

  $effect(() => {
    const member = me.value;
    if (member) untrack(() => staff.know(member));
  });
  // A screen reader must hear that the page has changed.
  $effect(() => void (router.path && router.moved && main.focus({ preventScroll: true })));
</script>

<header class="bar">
  <Logo />
  <strong>{t.title(site.name)}</strong>
  <nav class={['bar', { long: menu.length > 4 }]} aria-label={t.menu}>
    {#each menu as one (one.path)}
      <a href={one.path} aria-current={one === route ? 'page' : undefined}>{one.menu?.()}</a>
    {/each}
  </nav>
  <div class="bar end">
    <Search />
    {#if staff.me}<span class="muted">{staff.me.username} · {t.roles[staff.me.role]}</span>{/if}
    <OwnPassword />
    <OwnSecondFactor />
    <Action kind="quiet" run={staff.end}>{t.signOut}</Action>
    <LanguageSwitch />
  </div>
</header>

<main class="stack" tabindex="-1" bind:this={main}>
  {#if !staff.me}
    <Loaded from={me} />
  {:else if !route}
    <Heading title={words().notFound} />
  {:else if !staff.may(route.action)}
    <Heading title={t.notForRole} note={t.roleMayNot(t.roles[staff.me.role])} />
  {:else}
    {#key router.path}<route.Screen {id} />{/key}
  {/if}
</main>

<style>
  header {
    padding: 0.4rem 1.25rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  strong {
    margin-right: 0.75rem;
    font: 700 1.2rem var(--display);
  }
  nav {
    gap: 0.1rem;
  }
  a {
    padding: 0.45rem 0.7rem;
    border-radius: 0.6rem;
    color: inherit;
    font-weight: 600;
    text-decoration: none;
  }
  a:hover,
  a[aria-current] {
    background: var(--sunken);
  }
  a[aria-current] {
    box-shadow: inset 0 -2px var(--accent);
  }
  .long {
    order: 1;
    width: 100%;
  }
  /* On a phone a long menu would fill the screen. */
  @media (max-width: 40rem) {
    header .end {
      gap: 0 0.25rem;
    }
    a {
      padding: 0.35rem 0.45rem;
      font-size: 0.9rem;
    }
  }
  main {
    max-width: 110rem;
    margin: auto;
    padding: 0.875rem 1.25rem;
  }
</style>
