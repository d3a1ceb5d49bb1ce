<!-- Says before a player sits down that a friend will not be at their table. -->
<script lang="ts">
  import { formatCount } from '../i18n/formats';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  const { formerHours }: { formerHours: number } = $props();
  const HOURS_A_DAY = 24;
  const t = $derived(text());
  const span = $derived(
    formerHours % HOURS_A_DAY
      ? formatCount(formerHours, 'hour')
      : formatCount(formerHours / HOURS_A_DAY, 'day'),
  );
</script>

<div class="panel">
  <Icon name="people" />
  <p>
    {t.friendsApart}
    {formerHours ? t.formerFriends(span) : ''}
    <a href="/friends">{t.withFriends}</a>
  </p>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 0.75rem;
    padding-block: 0.6rem;
    font-size: 0.9rem;
  }
</style>
