<!-- A player's profile. -->
<script lang="ts">
  import Empty from '../ui/Empty.svelte';
  import Icon from '../ui/Icon.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import Approach from './Approach.svelte';
  import CareerFigures from './CareerFigures.svelte';
  import HeadToHead from './HeadToHead.svelte';
  import Identity from './Identity.svelte';
  import { nameIn } from './path';
  import SpChart from './SpChart.svelte';
  import { text } from './text';
  import Trophies from './Trophies.svelte';
  import WithProfile from './WithProfile.svelte';

  const { segment }: { segment: string } = $props();
  const t = $derived(text());
  const name = $derived(nameIn(segment));
</script>

<WithProfile {name}>
  {#snippet children(profile)}
    <Screen title={profile.username}>
      {#snippet aside()}
        <Panel felt>
          <Identity {profile} />
          <CareerFigures {profile} />
          {#if profile.me}
            <p class="muted">{profile.hidden ? t.onlyYouSee : t.othersSee}</p>
            <a class="button" href="/account/profile"><Icon name="sliders" />{t.appearance}</a>
          {:else}
            <Approach name={profile.username} />
          {/if}
        </Panel>
        {#if profile.head_to_head}
          <Panel title={t.betweenYou}>
            <HeadToHead score={profile.head_to_head} name={profile.username} />
          </Panel>
        {/if}
      {/snippet}
      <Panel title={t.spOverTime}>
        {#if profile.sp_history.length}<SpChart history={profile.sp_history} />
        {:else}<Empty icon="podium" text={t.noSp} />{/if}
      </Panel>
      <Trophies {profile} />
    </Screen>
  {/snippet}
  {#snippet otherwise(reason)}
    <Screen title={t.title}><Panel>{@render reason()}</Panel></Screen>
  {/snippet}
</WithProfile>
