<script lang="ts">
  import type { PastMatch } from '../api/schema';
  import { askToBeFriends } from '../friends/asking';
  import { text as friends } from '../friends/text';
  import { formatNumber } from '../i18n/bilingual';
  import { formatChange, formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import PlayerName from '../players/PlayerName.svelte';
  import ShareButton from '../sharing/ShareButton.svelte';
  import { resultText, tournamentNews } from '../table/result-text';
  import Action from '../ui/Action.svelte';
  import Figures from '../ui/Figures.svelte';
  import Icon from '../ui/Icon.svelte';
  import Panel from '../ui/Panel.svelte';
  import { resultOf, setupOf, sidesOf, venueOf } from './describe';
  import { text } from './text';

  const { match }: { match: PastMatch } = $props();
  const t = $derived(text());
  const w = $derived(words());
  const isVoid = $derived(match.result === 'void');
  const payout = new Live('payout', () => (match.stake ? match.table_id : undefined));
  const figures = $derived.by(() => {
    const all: [string, string][] = [
      [t.handsWon, formatNumber(match.hands_won)],
      ['Pişti', formatNumber(match.pistis)],
    ];
    if (match.rated) all.push(['SP', formatChange(match.sp_change)]);
    if (payout.value?.status === 'settled')
      all.push([t.chips, formatChange(payout.value.paid - payout.value.stake)]);
    return all;
  });
  const chipsNote = $derived.by(() => {
    if (match.repeat_opponent) return t.repeatOpponent;
    if (!payout.value) return null;
    const { status, stake, paid, commission } = payout.value;
    if (status === 'held') return t.unsettled;
    if (status !== 'settled') return t.returned(w.chips(stake));
    return paid ? t.paid(formatNumber(stake), formatNumber(paid), formatNumber(commission)) : null;
  });
</script>

<Panel
  felt
  title={resultOf(match)}
  note="{venueOf(match)} · {setupOf(match)} · {formatMoment(match.ended_at_ms)}"
>
  <div class="sides">
    {#each sidesOf(match) as { total, players }, side (side)}
      <div class="side">
        <div>
          {#each players as { name, left, seat } (seat)}
            <p class="player">
              <span>
                {#if name}<PlayerName {name} />{:else}{match.mode === 'practice'
                    ? 'Bot'
                    : t.unnamed}{/if}
              </span>
              {#if left}<span class="muted">({t.left})</span>{/if}
              {#if name && seat !== match.seat}
                <Action
                  kind="quiet square"
                  label="{friends().add}: {name}"
                  run={() => askToBeFriends({ table_id: match.table_id, seat })}
                >
                  <Icon name="befriend" />
                </Action>
              {/if}
            </p>
          {/each}
        </div>
        {#if !isVoid}<p class="total">{total}</p>{/if}
      </div>
    {/each}
  </div>
  {#if match.by_forfeit}<p>{resultText().othersLeft}</p>{/if}
  {#if match.result === 'left'}<p>
      {resultText().seatLost.unknown}
      {resultText().countsAsLoss}
    </p>{/if}
  {#if tournamentNews(match)}<p><strong>{tournamentNews(match)}</strong></p>{/if}
  {#if !isVoid}<Figures {figures} />{/if}
  {#if match.voided_at_ms}<p>{t.countsForNothing}</p>{/if}
  {#if chipsNote}<p class="muted">{chipsNote}</p>{/if}
  <div class="row">
    {#if !isVoid || match.voided_at_ms}
      <a class="button primary" href="/t/{match.table_id}/replay"><Icon name="play" />{t.replay}</a>
      <ShareButton tableId={match.table_id} />
    {/if}
    {#if match.tournament_id}
      <a class="button" href="/tournaments/{match.tournament_id}">{w.modes.tournament}</a>
    {/if}
  </div>
</Panel>

<style>
  .side {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding-block: 0.25rem;
  }
  .side + .side {
    border-top: 1px solid var(--line);
  }
  .player {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: 0.25rem;
    min-height: 2.75rem;
    overflow-wrap: anywhere;
  }
  .total {
    font: 700 2.2rem/1.15 var(--display);
  }
  .sides > :first-child .total {
    color: var(--brass);
  }
</style>
