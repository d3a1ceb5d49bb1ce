<!-- Where a link to a match leads. It needs no account. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import type { SharedMatch } from '../api/schema';
  import { fetchShared } from '../api/shares';
  import { Remote } from '../app/remote.svelte';
  import CardChip from '../cards/CardChip.svelte';
  import { formatDate } from '../i18n/formats';
  import { describeSetup, words } from '../i18n/words';
  import { text as replayText } from '../trust/text';
  import Icon from '../ui/Icon.svelte';
  import List from '../ui/List.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import { pathOf, replayPathOf } from './links';
  import Opening from './Opening.svelte';
  import Proof from './Proof.svelte';
  import { prove } from './proof';
  import Scoreboard from './Scoreboard.svelte';
  import { nameAt, pistisOf } from './shared-match';
  import { text } from './text';

  const { id }: { id: string } = $props();
  const t = $derived(text());
  const w = $derived(words());
  const shared = new Remote(() => fetchShared(id));
</script>

{#snippet pistis(match: SharedMatch)}
  {const made = $derived(pistisOf(match.record))}
  <Panel title={t.pistis} note={made.length ? undefined : t.noPistis}>
    {#if made.length}
      <List>
        {#each made as { seat, card, points, moment }, at (at)}
          <Row
            title={nameAt(match, seat)}
            notes={[replayText().progress(moment.hand, moment.plays)]}
            href={pathOf(id, moment)}
          >
            {#snippet leading()}<span class="card"><CardChip {card} /></span>{/snippet}
            <span class="points">+{points}<Icon name="next" /></span>
          </Row>
        {/each}
      </List>
    {/if}
  </Panel>
{/snippet}

<Screen title={t.sharedMatch} wide={!!shared.value}>
  <Opening {shared}>
    {#snippet children(match)}
      {const verdict = $derived(prove(match.record, match.totals))}
      <div class="columns">
        <div class="stack">
          <Panel
            felt
            title={describeSetup(match.record)}
            note="{w.modes[match.mode]} · {formatDate(match.ended_at_ms)}"
          >
            <Scoreboard {match} />
            {#if match.voided}<p>{t.voided}</p>{/if}
            {#if verdict.outcome !== 'failed'}
              <a class="button primary" href={replayPathOf(id)}><Icon name="play" />{t.watch}</a>
            {/if}
          </Panel>
          <Panel title={t.theDeal}><Proof {match} {verdict} /></Panel>
        </div>
        <div class="stack">
          {#if verdict.outcome !== 'failed'}{@render pistis(match)}{/if}
          {#if !session.token}
            <Panel title={t.invitation} note={t.invitationNote}>
              <div class="row">
                <a class="button primary" href="/learn">{t.learn}</a>
                <a class="button" href="/">{w.toLobby}</a>
              </div>
            </Panel>
          {/if}
        </div>
      </div>
    {/snippet}
  </Opening>
</Screen>

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 0.875rem;
  }
  .card {
    min-width: 3.4rem;
    font-size: 1.2rem;
  }
  .points {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    font: 700 1.1rem var(--display);
  }
  @media (min-width: 52rem) {
    .columns {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
      gap: 1.25rem;
    }
  }
</style>
