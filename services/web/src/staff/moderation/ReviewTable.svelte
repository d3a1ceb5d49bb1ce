<script lang="ts">
  import type { Review } from '../../api/schema';
  import { notices } from '../../app/notices.svelte';
  import type { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import { text as talk } from '../../table/talk/text';
  import Action from '../../ui/Action.svelte';
  import { decideReview } from '../api/moderation';
  import { nameOf } from '../describe';
  import { staff } from '../session.svelte';
  import { text as shared } from '../text';
  import FeedTable from '../ui/FeedTable.svelte';
  import LongText from '../ui/LongText.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import { text } from './text';

  const { feed, after }: { feed: Feed<Review, string>; after?: () => unknown } = $props();
  const t = $derived(text());

  /** The row stays where it is, so that a second click cannot land on the next player's. */
  async function decide({ review_id }: Review, decision: 'upheld' | 'dismissed') {
    const { silence } = await decideReview(review_id, decision);
    const decided = { decision, decided_by: staff.me?.username ?? '' };
    if (feed.value) {
      const items = feed.value.items.map((one) =>
        one.review_id === review_id ? { ...one, ...decided } : one,
      );
      feed.set({ ...feed.value, items });
    }
    const silenced = silence ? ` ${t.silenced(formatMoment(silence.until_ms))}` : '';
    notices.say(`${t.decisions[decision]}.${silenced}`);
    after?.();
  }
</script>

<FeedTable
  {feed}
  caption={t.reviews}
  people={(review) => [review]}
  headings={t.reviewHeadings}
  empty={t.noReview}
>
  {#snippet cells(review)}
    {const { message, reporter_account_id, reporter_name, name_unavailable } = $derived(review)}
    <td class="short">{formatMoment(review.at_ms)}</td>
    <td class="short"><PlayerLink person={review} /></td>
    <td class="prose">
      {#if message?.text}<p class="quoted">{message.text}</p>
      {:else if message?.phrase}{talk().phrases[message.phrase]}
      {:else}<span class="muted">{message ? t.withheld : t.noOneLine}</span>{/if}
    </td>
    <td class="prose">
      <strong>{t.reasons[review.reason ?? 'other']}</strong>,
      {#if reporter_account_id}
        {t.reportedBy}
        <PlayerLink
          person={{ account_id: reporter_account_id, name: reporter_name, name_unavailable }}
        />
      {:else}{t.byFilter}{/if}
      {#if review.note}<LongText muted label={shared().note} text={review.note} />{/if}
    </td>
    <td class="short"><a href="/staff/matches/{review.table_id}">{t.openMatch}</a></td>
    <td class="short">
      {#if review.decision}
        {t.by(t.decisions[review.decision], review.decided_by)}
      {:else}
        <Action label={t.upholdAgainst(nameOf(review))} run={() => decide(review, 'upheld')}>
          {t.uphold}
        </Action>
        <Action label={t.dismissFor(nameOf(review))} run={() => decide(review, 'dismissed')}>
          {t.dismiss}
        </Action>
      {/if}
    </td>
  {/snippet}
</FeedTable>
