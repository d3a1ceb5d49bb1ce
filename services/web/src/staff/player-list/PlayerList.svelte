<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { formatDate, formatDay } from '../../i18n/formats';
  import Badge from '../../ui/Badge.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Field from '../../ui/Field.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { fetchPlayers, type PlayerGroup } from '../api/player-list';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import { text } from './text';
  import { wanted } from './wanted.svelte';

  const GROUPS: PlayerGroup[] = ['all', 'full', 'guests', 'vip', 'banned'];
  const t = $derived(text());
  let typed = $state(wanted.part);

  const feed = new Feed(async (cursor?: string) => {
    const { players, next, total } = await fetchPlayers(wanted.part, wanted.group, cursor);
    return { items: players.map((player) => ({ ...player, total })), next };
  });
  const total = $derived(feed.value?.items.at(-1)?.total);

  // Not at each key, since every search is a line in the audit trail.
  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (typed === wanted.part) void feed.reload();
    wanted.part = typed;
  }
</script>

<Heading title={t.title} note={t.note} />

<Panel>
  <form class="bar" aria-label={t.search} {onsubmit}>
    <Field label={t.part} name="query" required={false} maxlength={200} bind:value={typed} />
    <button class="button">{t.search}</button>
    <div class="end">
      <Choice
        legend={t.group}
        options={GROUPS}
        label={(group) => t.groups[group]}
        bind:value={wanted.group}
      />
    </div>
  </form>
  <p class="muted" role="status">{total ? t.total(total) : ''}</p>
  <FeedTable {feed} caption={t.title} headings={t.headings} empty={t.empty}>
    {#snippet cells(player)}
      <td>
        <a class="quoted" href="/staff/players/{player.account_id}">{player.username}</a>
        <Badge>{player.guest ? t.guest : t.level(player.level)}</Badge>
        {#if player.vip}<Badge tone="brass">VIP</Badge>{/if}
        {#if player.banned}<Badge>{t.banned}</Badge>{/if}
      </td>
      <td>{formatDate(player.created_at_ms)}</td>
      <td>{player.last_active_day ? formatDay(player.last_active_day) : '–'}</td>
    {/snippet}
  </FeedTable>
</Panel>

<style>
  form {
    align-items: end;
  }
</style>
