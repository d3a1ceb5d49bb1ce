<!-- The five main places: a bar under the thumb on a phone, and in the header on a desktop. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Icon from '../ui/Icon.svelte';
  import { router } from './router.svelte';

  const PLACES = [
    { screen: 'play', href: '/', icon: 'cards', within: /^\/(r\/|queue|$)/ },
    { screen: 'lounges', href: '/lounges', icon: 'tea', within: /^\/lounges/ },
    { screen: 'league', href: '/league', icon: 'podium', within: /^\/(league|leaderboard)/ },
    { screen: 'tournaments', href: '/tournaments', icon: 'cup', within: /^\/tournaments/ },
    { screen: 'friends', href: '/friends', icon: 'people', within: /^\/friends/ },
  ] as const;
  const w = $derived(words());
  const friends = new Live('friends');
  const requests = $derived(friends.value?.incoming.length);
</script>

<nav aria-label={w.menu}>
  {#each PLACES as { screen, href, icon, within } (href)}
    <a {href} aria-current={within.test(router.path) ? 'page' : undefined}>
      <span class="icon"><Icon name={icon} /></span>
      {w.screens[screen]}
      {#if screen === 'friends' && requests}
        <b aria-hidden="true">{requests}</b>
        <span class="unseen">({w.waiting(requests)})</span>
      {/if}
    </a>
  {/each}
</nav>

<style>
  nav {
    position: fixed;
    inset: auto 0 0;
    z-index: 10;
    display: flex;
    padding-bottom: env(safe-area-inset-bottom);
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  a {
    position: relative;
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    height: 3.6rem;
    color: var(--muted);
    font-size: 0.72rem;
    font-weight: 500;
    text-decoration: none;
    outline-offset: -3px;
  }
  .icon {
    display: grid;
    padding: 0.2rem 0.9rem;
    border-radius: 1rem;
    font-size: 1rem;
  }
  [aria-current],
  a:hover {
    color: var(--ink);
  }
  [aria-current] .icon {
    border: 1px solid transparent;
    margin: -1px;
    background: #f3d596;
    color: #2b1b12;
  }
  b {
    position: absolute;
    top: 0.2rem;
    left: calc(50% + 0.5rem);
    padding: 0 0.35rem;
    border-radius: 1rem;
    background: var(--bad);
    color: #fff;
    font-size: 0.72rem;
  }
  @media (min-width: 64rem) {
    nav {
      position: static;
      gap: 0.15rem;
      margin-right: auto;
      padding: 0 0 0 0.75rem;
      border: 0;
      background: none;
    }
    a {
      flex: none;
      flex-direction: row;
      gap: 0.35rem;
      height: 2.5rem;
      padding: 0 0.65rem;
      border-radius: 0.75rem;
      font-size: 0.95rem;
      font-weight: 600;
    }
    .icon {
      padding: 0;
      font-size: 0.9rem;
    }
    [aria-current],
    [aria-current]:hover {
      background: #f3d596;
      color: #2b1b12;
    }
    b {
      position: static;
    }
  }
</style>
