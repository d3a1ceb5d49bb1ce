<!-- A profile, kept fresh, or why there is none. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { session } from '../account/session.svelte';
  import SignUpLink from '../account/SignUpLink.svelte';
  import { isRefusal } from '../api/http';
  import type { PlayerProfile } from '../api/schema';
  import { Live } from '../line/live.svelte';
  import Empty from '../ui/Empty.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { text } from './text';

  interface Props {
    name: string;
    children: Snippet<[PlayerProfile]>;
    /** Frames the wait, or the reason why there is no profile. */
    otherwise?: Snippet<[Snippet]>;
  }

  const { name, children, otherwise }: Props = $props();
  // The line takes no longer id, and no name is as long.
  const LONGEST_ID = 64;
  const profile = new Live('profile', () => name.slice(0, LONGEST_ID));
  // The view keeps its last value beside a refusal, and a profile that has closed must go.
  const isClosed = $derived(isRefusal(profile.problem, 'player_not_found'));
</script>

{#snippet reason()}
  {#if !isClosed}
    <Loaded from={profile} />
  {:else if session.me?.guest && session.me.username === name}
    <Empty icon="person" text={text().guestsHaveNone}><SignUpLink kind="primary" /></Empty>
  {:else}
    <div role="status"><Empty icon="lock" text={text().noProfile(name)} /></div>
  {/if}
{/snippet}

{#if profile.value && !isClosed}
  <Loaded from={profile} {children} />
{:else if otherwise}
  {@render otherwise(reason)}
{:else}
  {@render reason()}
{/if}

<style>
  div {
    overflow-wrap: anywhere;
  }
</style>
