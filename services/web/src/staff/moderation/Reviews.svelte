<script lang="ts">
  import { notices } from '../../app/notices.svelte';
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Action from '../../ui/Action.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { decideReview, fetchReviews, type ReviewStatus } from '../api/moderation';
  import type { Review } from '../../api/schema';
  import { inWords, nameOf } from '../describe';
  import { staff } from '../session.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';

  let status = $state<ReviewStatus>('open');
  const feed = new Feed((cursor?: string) => fetchReviews(status, cursor));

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
    const silenced = silence
      ? ` The player is silenced until ${formatMoment(silence.until_ms)}.`
      : '';
    notices.say(`${inWords(decision)}.${silenced}`);
  }
</script>

<Heading
  title="Moderation"
  note="Players’ reports, and lines that the filter doubted. Upholding one counts as an offence: first a warning, then a timed silence."
>
  <Choice
    legend="Show"
    hideLegend
    options={['open', 'decided']}
    label={inWords}
    bind:value={status}
  />
  <Action run={feed.reload}>Refresh</Action>
</Heading>

<Panel>
  <FeedTable
    {feed}
    caption="Reviews"
    people={(review) => [review]}
    headings={['When', 'Player', 'Said', 'Why it is here', 'Match', 'Decision']}
    empty="Nothing is here."
  >
    {#snippet cells(review)}
      {const { message, reporter_account_id, reporter_name, name_unavailable } = $derived(review)}
      <td class="short">{formatMoment(review.at_ms)}</td>
      <td class="short"><PlayerLink person={review} /></td>
      <td>
        {#if message?.text}<p class="quoted">{message.text}</p>
        {:else if message?.phrase}{inWords(message.phrase)}
        {:else}<span class="muted">
            {message ? 'Withheld until the match is over' : 'No one line'}
          </span>{/if}
      </td>
      <td>
        <strong>{inWords(review.reason ?? 'other')}</strong>,
        {#if reporter_account_id}
          reported by <PlayerLink
            person={{ account_id: reporter_account_id, name: reporter_name, name_unavailable }}
          />
        {:else}flagged by the filter{/if}
        {#if review.note}<p class="quoted muted">{review.note}</p>{/if}
      </td>
      <td class="short"><a href="/staff/matches/{review.table_id}">Open the match</a></td>
      <td class="short">
        {#if review.decision}
          {inWords(review.decision)} by {review.decided_by}
        {:else}
          <Action label="Uphold against {nameOf(review)}" run={() => decide(review, 'upheld')}>
            Uphold
          </Action>
          <Action label="Dismiss for {nameOf(review)}" run={() => decide(review, 'dismissed')}>
            Dismiss
          </Action>
        {/if}
      </td>
    {/snippet}
  </FeedTable>
</Panel>
