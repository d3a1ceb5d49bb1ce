<script lang="ts">
  import { formatNumber } from '../i18n/bilingual';
  import { words } from '../i18n/words';
  import { awaitsAnswer, doorOf, hostOf } from '../nights/describe';
  import Offer from '../nights/Offer.svelte';
  import { text as nights } from '../nights/text';
  import Chip from '../ui/Chip.svelte';
  import Choice from '../ui/Choice.svelte';
  import Empty from '../ui/Empty.svelte';
  import FeedList from '../ui/FeedList.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import { entryNote, kindOf, nameOf, timeOf } from './describe';
  import { Shelves } from './shelves.svelte';
  import Status from './Status.svelte';
  import { text } from './text';

  const t = $derived(text());
  const shelves = new Shelves();
</script>

<Screen title={words().screens.tournaments} lead={t.lead}>
  <Offer />
  <Panel>
    <Choice
      legend={t.show}
      hideLegend
      options={['open', 'mine', 'past']}
      label={(one) => t.shelves[one]}
      bind:value={shelves.shelf}
    />
    <FeedList feed={shelves}>
      {#snippet item(one)}
        {const { terms } = $derived(one)}
        <Row
          title={nameOf(one)}
          href="/tournaments/{one.tournament_id}"
          notes={[
            timeOf(one),
            [terms.name && kindOf(one), t.entrants(one.entrants)].filter(Boolean).join(' · '),
            hostOf(one) ?? doorOf(one),
            awaitsAnswer(one) ? nights().youAreInvited : entryNote(one),
          ]}
        >
          <Status status={one.status} />
          {#if terms.prizes[0]}
            <span class="prize">
              <Chip /> <span class="unseen">{t.firstPrize}</span>
              {formatNumber(terms.prizes[0])}
            </span>
          {/if}
        </Row>
      {/snippet}
      {#snippet empty()}
        <Empty icon="cup" text={t.none[shelves.shelf]}>
          {#if shelves.shelf === 'open'}<a class="button" href="/">{t.playMeanwhile}</a>{/if}
        </Empty>
      {/snippet}
    </FeedList>
  </Panel>
</Screen>

<style>
  .prize {
    margin-top: 0.35rem;
    font-weight: 600;
  }
</style>
