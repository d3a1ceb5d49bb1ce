<script lang="ts">
  import { fetchStatement } from '../api/wallet';
  import { Feed } from '../app/remote.svelte';
  import { formatNumber } from '../i18n/bilingual';
  import { words } from '../i18n/words';
  import Chip from '../ui/Chip.svelte';
  import Empty from '../ui/Empty.svelte';
  import FeedList from '../ui/FeedList.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import DailyBonus from './DailyBonus.svelte';
  import { usePurse } from './purse.svelte';
  import StatementLine from './StatementLine.svelte';
  import StoreLink from './StoreLink.svelte';
  import { text } from './text';

  const t = $derived(text());
  const w = $derived(words());
  const purse = usePurse();
  const chips = $derived(`${purse.value?.balance} ${purse.value?.held}`);
  const statement = new Feed(async (before?: number) => {
    // Whenever the chips have moved, there is a new line.
    void chips;
    const page = await fetchStatement(before);
    return { items: page.lines, next: page.next_before };
  });
</script>

<Screen title={w.screens.wallet}>
  {#snippet aside()}
    <Panel felt>
      <Loaded from={purse}>
        {#snippet children(shown)}
          {#if shown}
            <dl>
              <dt class="muted">{t.balance}</dt>
              <dd class="balance"><Chip /> {formatNumber(shown.balance)}</dd>
              {#if shown.held}
                <dt class="muted">{t.held}</dt>
                <dd><strong>{formatNumber(shown.held)}</strong></dd>
              {/if}
            </dl>
            <DailyBonus />
          {/if}
        {/snippet}
      </Loaded>
    </Panel>
    <StoreLink />
    <p class="muted">{t.sources} {t.noValue} <a href="/limits">{t.setLimit}</a></p>
  {/snippet}
  <Panel title={t.statement}>
    <FeedList feed={statement}>
      {#snippet item(line)}<StatementLine {line} />{/snippet}
      {#snippet empty()}<Empty icon="wallet" text={t.noLines} />{/snippet}
    </FeedList>
  </Panel>
</Screen>

<style>
  .balance {
    font: 700 clamp(1.6rem, 10vw, 2.4rem) / 1.25 var(--display);
    overflow-wrap: anywhere;
  }
</style>
