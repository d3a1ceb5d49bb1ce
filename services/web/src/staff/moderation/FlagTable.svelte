<script lang="ts">
  import type { Flag } from '../../api/schema';
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import { fetchFlags } from '../api/moderation';
  import { inWords } from '../describe';
  import FeedTable from '../ui/FeedTable.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { status, accountId }: { status?: Flag['status']; accountId?: string } = $props();
  const feed = new Feed((cursor?: string) => fetchFlags({ status, account_id: accountId }, cursor));
</script>

<FeedTable
  {feed}
  caption={t.flags}
  people={({ accounts }) => accounts}
  headings={[t.raised, t.suspicion, t.accounts, t.status]}
  empty={t.noFlag}
>
  {#snippet cells(flag)}
    <td class="short">{formatMoment(flag.raised_at_ms)}</td>
    <td><a href="/staff/flags/{flag.flag_id}">{inWords(flag.kind, t.kinds)}</a></td>
    <td>
      <div class="bar">
        {#each flag.accounts as person (person.account_id)}<PlayerLink {person} />{/each}
      </div>
    </td>
    <td>
      {flag.decided_by ? t.by(t.statuses[flag.status], flag.decided_by) : t.statuses[flag.status]}
    </td>
  {/snippet}
</FeedTable>
