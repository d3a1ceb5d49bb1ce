<!-- A screen of several panels. An aside stands above the rest on a phone, and beside it on a desktop. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { words } from '../i18n/words';
  import { titled } from '../site/site.svelte';
  import Icon from './Icon.svelte';

  interface Props {
    title: string;
    lead?: string;
    /** The screen that this one is reached from. */
    back?: { href: string; label: string };
    wide?: boolean;
    aside?: Snippet;
    children: Snippet;
  }

  const { title, lead, back, wide = false, aside, children }: Props = $props();
</script>

<svelte:head><title>{titled(title)}</title></svelte:head>

<div class={['screen stack', { wide: wide || aside }]}>
  <div class="head">
    {#if back}
      <a class="button quiet square" href={back.href} aria-label={words().backTo(back.label)}>
        <Icon name="previous" />
      </a>
    {/if}
    <h1>{title}</h1>
  </div>
  {#if lead}<p class="lead">{lead}</p>{/if}
  {#if aside}
    <div class="columns">
      <div class="stack">{@render aside()}</div>
      <div class="stack">{@render children()}</div>
    </div>
  {:else}
    {@render children()}
  {/if}
</div>

<style>
  .screen:not(.wide) {
    max-width: 42rem;
    margin-inline: auto;
  }
  .head {
    display: flex;
    align-items: center;
    min-height: 2.75rem;
  }
  h1 {
    padding-block: 0.35rem;
  }
  a {
    margin-left: -0.6rem;
  }
  .lead {
    max-width: 46rem;
    margin-top: -0.75rem;
    color: var(--muted);
  }
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 0.875rem;
  }
  @media (min-width: 52rem) {
    .screen {
      margin-top: 0.75rem;
    }
    h1 {
      font-size: 2.1rem;
    }
    .columns {
      grid-template-columns: 23rem minmax(0, 1fr);
      gap: 1.25rem;
    }
  }
</style>
