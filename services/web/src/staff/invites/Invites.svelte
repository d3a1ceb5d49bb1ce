<script lang="ts">
  import type { ListInvitesResponse, NewInvite } from '../../api/schema';
  import { Feed } from '../../app/remote.svelte';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatMoment } from '../../i18n/formats';
  import Badge from '../../ui/Badge.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { fetchInvites, revokeInvite, type Shelf } from '../api/invites';
  import { staff } from '../session.svelte';
  import Deed from '../ui/Deed.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import FreshLinks from './FreshLinks.svelte';
  import NewInvites from './NewInvites.svelte';
  import { text } from './text';

  const t = $derived(text());
  let show = $state<Shelf>('all');
  let signUp = $state<ListInvitesResponse['sign_up']>('invite');
  let fresh = $state.raw<NewInvite[]>([]);
  const feed = new Feed(async (cursor?: string) => {
    const { invites, next, sign_up } = await fetchInvites(show, cursor);
    signUp = sign_up;
    return { items: invites, next };
  });

  /** Earlier links stay, as they may not have been copied yet. */
  function made(invites: NewInvite[]) {
    fresh = [...invites, ...fresh];
    void feed.reload();
  }

  async function revoke(id: string) {
    await revokeInvite(id);
    fresh = fresh.filter((one) => one.invite_id !== id);
  }
</script>

<Heading title={t.invites}>
  <Choice
    legend={t.show}
    hideLegend
    options={['all', 'open']}
    label={(shelf) => t.shelves[shelf]}
    bind:value={show}
  />
  {#if staff.may('create_invites')}<NewInvites {made} />{/if}
</Heading>

{#if signUp !== 'invite'}<p class="problem" role="status">{t.ofNoUse[signUp]}</p>{/if}
{#if fresh.length}<FreshLinks invites={fresh} />{/if}

<Panel>
  <FeedTable {feed} caption={t.invites} headings={t.headings} empty={t.none}>
    {#snippet cells(one)}
      <td class="short"><code>…{one.code_end}</code></td>
      <td>
        <Badge tone={one.status === 'open' ? 'good' : undefined}>{t.statuses[one.status]}</Badge>
      </td>
      <td class="short">{formatNumber(one.used)} / {formatNumber(one.uses)}</td>
      <td>
        {#each one.players as { account_id, name }, index (account_id)}{index ? ', ' : ''}<a
            href="/staff/players/{account_id}"
          >
            {name}
          </a>{/each}
      </td>
      <td class={['quoted', { noted: one.note }]}>{one.note}</td>
      <td class="short">
        {one.made_by}<br /><span class="muted">{formatMoment(one.created_at_ms)}</span>
      </td>
      <td class="short">{formatMoment(one.expires_at_ms)}</td>
      <td class="short">
        {#if one.status === 'open'}
          <Deed
            opener={t.revoke}
            label={t.revokeOne(one.code_end)}
            title={t.revokeOne(one.code_end)}
            action={t.revoke}
            done={t.revoked}
            submit={() => revoke(one.invite_id)}
            after={feed.reload}
          >
            <p>{t.whatRevokingDoes}</p>
          </Deed>
        {/if}
      </td>
    {/snippet}
  </FeedTable>
</Panel>

<style>
  .noted {
    min-width: 12rem;
  }
</style>
