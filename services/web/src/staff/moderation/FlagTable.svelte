<script lang="ts">
  import type { Flag } from '../../api/schema';
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import { fetchFlags } from '../api/moderation';
  import { inWords } from '../describe';
  import FeedTable from '../ui/FeedTable.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';

  const { status, accountId }: { status?: Flag['status']; accountId?: string } = $props();
  const feed = new Feed((cursor?: string) => fetchFlags({ status, account_id: accountId }, cursor));
</script>

<FeedTable
  {feed}
  caption="Flags"
  people={({ accounts }) => accounts}
  headings={['Raised', 'Suspicion', 'Accounts', 'Status']}
  empty="No flag is here."
>
  {#snippet cells(flag)}
    <td class="short">{formatMoment(flag.raised_at_ms)}</td>
    <td><a href="/staff/flags/{flag.flag_id}">{inWords(flag.kind)}</a></td>
    <td>
      <div class="bar">
        {#each flag.accounts as person (person.account_id)}<PlayerLink {person} />{/each}
      </div>
    </td>
    <td>{inWords(flag.status)}{flag.decided_by ? ` by ${flag.decided_by}` : ''}</td>
  {/snippet}
</FeedTable>
