<!-- Who a player is: portrait, level, league and how long they have been coming. -->
<script lang="ts">
  import type { PlayerProfile } from '../api/schema';
  import { settings } from '../app/settings.svelte';
  import { words } from '../i18n/words';
  import { text as league } from '../league/text';
  import Badge from '../ui/Badge.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import { text } from './text';

  const { profile }: { profile: PlayerProfile } = $props();
  const month = $derived(
    new Date(profile.joined).toLocaleString(settings.language, {
      month: 'long',
      year: 'numeric',
      timeZone: 'UTC',
    }),
  );
</script>

<div class="who">
  <Portrait name={profile.username} frame={profile.frame} avatar={profile.avatar} />
  <div>
    <p class="level">{words().level(profile.level)}</p>
    <Badge tone="brass">{league().tierLeague(words().tiers[profile.tier])}</Badge>
    <p class="muted">{text().joined(month)}</p>
  </div>
</div>

<style>
  .who {
    --portrait: 5.5rem;
    display: flex;
    align-items: center;
    gap: 1rem;
  }
  div div {
    display: grid;
    gap: 0.3rem;
  }
  .level {
    font: 700 1.5rem/1.15 var(--display);
  }
</style>
