<!-- The header, navigation and footer around every screen but the table. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { adultAge } from '../account/adult-age.svelte';
  import { withReturn } from '../account/next';
  import { session } from '../account/session.svelte';
  import { words } from '../i18n/words';
  import Bell from '../inbox/Bell.svelte';
  import Logo from '../site/Logo.svelte';
  import { hasOwnLogo, hasOwnName, site } from '../site/site.svelte';
  import ContactLink from '../site/ContactLink.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import BalanceLink from '../wallet/BalanceLink.svelte';
  import Navigation from './Navigation.svelte';
  import { settings } from './settings.svelte';
  import SettingsButton from './SettingsButton.svelte';

  const { children }: { children: Snippet } = $props();
  const w = $derived(words());
  const other = $derived(settings.language === 'tr' ? 'en' : 'tr');
  const name = $derived(session.me?.username ?? w.account);
  // The header has just room for our own name and icon.
  const long = $derived(hasOwnName() || hasOwnLogo());
  // On a phone only one of the two fits, and our icon would not say whose site it is.
  const byName = $derived(!!session.token && hasOwnName() && !hasOwnLogo());
</script>

<div class="frame">
  <header class={{ long }}>
    <a class={['brand', { byName }]} href="/">
      <Logo /><span class={{ crowded: session.token && !byName }}>{site.name}</span>
    </a>
    <Navigation />
    <div class="own">
      {#if session.token}
        {#if !session.ban}<BalanceLink /><Bell />{/if}
        <a class="button quiet square who" href="/account" aria-label={name} title={name}>
          <Portrait {name} frame={session.me?.frame} avatar={session.me?.avatar} />
        </a>
      {:else}
        <a class="button quiet" href={withReturn('/sign-in')}>{w.signIn}</a>
      {/if}
      <button
        class={['button quiet square', { spare: session.token }]}
        lang={other}
        aria-label={other === 'tr' ? 'TR: Türkçe' : 'EN: English'}
        onclick={() => (settings.language = other)}
      >
        {other.toUpperCase()}
      </button>
      <SettingsButton />
    </div>
  </header>
  {#await import('../bulletin/Banners.svelte') then { default: Banners }}
    <Banners />
  {:catch}
    <!-- Out of reach of the server, nothing is announced. -->
  {/await}
  <main tabindex="-1">{@render children()}</main>
  <footer>
    <p><strong>{adultAge.years}+</strong> {w.notice}</p>
    <p class="links">
      {#if session.me?.guest}<a href={withReturn('/sign-in')}>{w.signIn}</a>{/if}
      <a href="/rules">{w.rules}</a>
      <a href="/terms">{w.terms}</a>
      {#if site.privacy_url}<a href={site.privacy_url}>{w.screens.privacy}</a>{/if}
      <a href="/community">{w.screens.community}</a>
      <a href="/limits">{w.screens.limits}</a>
      <a href="/support">{w.screens.support}</a>
      {#if site.contact}<ContactLink />{/if}
    </p>
  </footer>
</div>

<style>
  /* What has the focus must not scroll to behind the navigation bar. */
  :global(html:has(.frame > footer)) {
    scroll-padding-bottom: calc(5rem + var(--calls, 0px));
  }
  .frame {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    max-width: 66rem;
    margin: auto;
    padding: env(safe-area-inset-top) 0.875rem calc(3.6rem + env(safe-area-inset-bottom));
  }
  header,
  .own,
  .brand {
    display: flex;
    align-items: center;
  }
  header {
    justify-content: space-between;
    padding: 0.5rem 0;
  }
  .own {
    flex: none;
    margin-right: -0.4rem;
  }
  .brand {
    gap: 0.5rem;
    min-width: 0;
    color: inherit;
    font: 700 1.5rem var(--display);
    text-decoration: none;
  }
  .long .brand {
    font-size: clamp(0.95rem, 2.5vw, 1.5rem);
    line-height: 1.1;
  }
  .long span {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  .who {
    --portrait: 2.1rem;
  }
  main {
    flex: 1;
  }
  footer {
    display: grid;
    gap: 0.5rem;
    padding: 1.5rem 0 calc(1rem + var(--calls, 0px));
    color: var(--muted);
    font-size: 0.85rem;
    text-align: center;
  }
  strong {
    padding: 0.05rem 0.35rem;
    border: 1.5px solid;
    border-radius: 1rem;
  }
  .links {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0 1rem;
  }
  .links :global(a) {
    padding: 0.25rem 0;
  }
  @media (max-width: 30rem) {
    .spare,
    .byName :global(img) {
      display: none;
    }
    .long .crowded {
      font-size: 0;
    }
  }
  /* The name is still read out. */
  @media (max-width: 24rem) {
    .crowded {
      font-size: 0;
    }
  }
  @media (min-width: 64rem) {
    .frame {
      padding-bottom: 0;
    }
    header {
      padding: 0.75rem 0;
    }
    .long {
      flex-wrap: wrap;
      row-gap: 0.5rem;
    }
    .long .brand {
      flex: 1;
    }
    .long > :global(nav) {
      order: 1;
      width: 100%;
    }
  }
</style>
