<!-- The matches that the player has shared. -->
<script lang="ts">
  import type { Share } from '../api/schema';
  import { fetchShares } from '../api/shares';
  import { Feed } from '../app/remote.svelte';
  import { formatMoment } from '../i18n/formats';
  import { describeSetup, words } from '../i18n/words';
  import { whenChanged } from '../league/changes.svelte';
  import { Live } from '../line/live.svelte';
  import { sideOf } from '../rules/hand';
  import Empty from '../ui/Empty.svelte';
  import FeedList from '../ui/FeedList.svelte';
  import Icon from '../ui/Icon.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import { pathOf } from './links';
  import ShareDialog from './ShareDialog.svelte';
  import { text } from './text';
  import Withdraw from './Withdraw.svelte';

  const t = $derived(text());
  const w = $derived(words());
  const links = new Feed(async (cursor?: string) => {
    const page = await fetchShares(cursor);
    return { items: page.shares, next: page.next };
  });
  const newest = new Live('shares');
  whenChanged(() => newest.value, links.reload);
  let opened = $state<string>();
  let withdrawing = $state<string>();

  const scoreOf = ({ totals, seat }: Share) =>
    `${totals[sideOf(seat)]} – ${totals[sideOf(seat + 1)]}`;

  function withdrawn() {
    void links.reload();
    // The button that had the focus goes with its row.
    setTimeout(() => document.querySelector('main')?.focus());
  }
</script>

<Screen
  title={t.myLinks}
  lead={t.myLinksLead}
  back={{ href: '/history', label: w.screens.history }}
>
  <Panel>
    <FeedList feed={links}>
      {#snippet item(share)}
        {const title = $derived(`${scoreOf(share)} · ${w.modes[share.mode]}`)}
        <Row
          {title}
          named
          notes={[describeSetup(share), t.playedAt(formatMoment(share.ended_at_ms))]}
        >
          <span class="actions">
            <a
              class="button quiet square"
              href={pathOf(share.share_id)}
              aria-label="{t.open}: {title}"
            >
              <Icon name="play" />
            </a>
            <button
              class="button quiet square"
              aria-label="{t.share}: {title}"
              onclick={() => (opened = share.table_id)}
            >
              <Icon name="share" />
            </button>
            <button
              class="button"
              aria-label="{t.withdraw}: {title}"
              onclick={() => (withdrawing = share.share_id)}
            >
              {t.withdraw}
            </button>
          </span>
        </Row>
      {/snippet}
      {#snippet empty()}
        <Empty icon="share" text={t.noLinks}>
          <a class="button" href="/history">{w.screens.history}</a>
        </Empty>
      {/snippet}
    </FeedList>
  </Panel>
</Screen>

{#if opened}<ShareDialog tableId={opened} onclose={() => (opened = undefined)} />{/if}
{#if withdrawing}
  <Withdraw shareId={withdrawing} ondone={withdrawn} onclose={() => (withdrawing = undefined)} />
{/if}

<style>
  .actions {
    display: flex;
    justify-content: end;
    gap: 0.25rem;
    /* Too wide to stand beside the words on a phone. */
    min-width: min(16rem, 70vw);
  }
</style>
