<script lang="ts">
  import { notices } from '../app/notices.svelte';
  import { router } from '../app/router.svelte';
  import { site } from '../site/site.svelte';
  import Cover from './Cover.svelte';
  import Required from './second-factor/Required.svelte';
  import { text as factor } from './second-factor/text';
  import { staff } from './session.svelte';
  import SignIn from './SignIn.svelte';
  import { text } from './text';
  import Workplace from './Workplace.svelte';
</script>

<svelte:head>
  {#if staff.owner === null}<title>{text().signInTitle} · {site.name}</title>{/if}
</svelte:head>
<svelte:window onpopstate={router.sync} />
<svelte:document onclick={router.followLink} />

{#if staff.owner === null}
  <SignIn />
{:else}
  {#key staff.owner}<div hidden={!staff.isSignedIn || staff.mustSetUp}><Workplace /></div>{/key}
  {#if !staff.isSignedIn}
    <Cover label={text().signInTitle}><SignIn /></Cover>
  {:else if staff.mustSetUp}
    <Cover label={factor().setUp}><Required /></Cover>
  {/if}
{/if}

<div role="status">
  {#if notices.text}<p>{notices.text}</p>{/if}
</div>

<style>
  [role='status'] {
    position: fixed;
    inset: auto 1rem 1.5rem;
    z-index: 50;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  p {
    padding: 0.6rem 1rem;
    border-radius: 0.75rem;
    background: var(--ink);
    color: var(--page);
    box-shadow: 0 6px 24px #0006;
  }
</style>
