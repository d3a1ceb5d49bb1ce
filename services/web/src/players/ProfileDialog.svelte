<!-- The short form of a profile, for a player who is at a table. -->
<script lang="ts">
  import { router } from '../app/router.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import CareerFigures from './CareerFigures.svelte';
  import HeadToHead from './HeadToHead.svelte';
  import Identity from './Identity.svelte';
  import { pathOf } from './path';
  import { text } from './text';
  import WithProfile from './WithProfile.svelte';

  const { name, onclose }: { name: string; onclose: () => void } = $props();
  const openedAt = router.path;

  $effect(() => {
    if (router.path !== openedAt) onclose();
  });
</script>

<Dialog title={name} {onclose}>
  <WithProfile {name}>
    {#snippet children(profile)}
      <Identity {profile} />
      <CareerFigures {profile} />
      {#if profile.head_to_head}
        <h3>{text().betweenYou}</h3>
        <HeadToHead score={profile.head_to_head} name={profile.username} />
      {/if}
      <a class="button" href={pathOf(profile.username)} target="_blank">{text().inNewTab}</a>
    {/snippet}
  </WithProfile>
</Dialog>
