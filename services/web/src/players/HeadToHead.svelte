<!-- The score between the reader and another player. -->
<script lang="ts">
  import type { HeadToHead } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { words } from '../i18n/words';
  import Breakable from '../ui/Breakable.svelte';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  const { score, name }: { score: HeadToHead; name: string } = $props();
  const t = $derived(text());
</script>

{#if score.played}
  <dl>
    <div class={{ ahead: score.my_wins > score.their_wins }}>
      <dt>{words().you}</dt>
      <dd>{formatNumber(score.my_wins)}</dd>
    </div>
    <div class={{ ahead: score.their_wins > score.my_wins }}>
      <dt><Breakable {name} /></dt>
      <dd>{formatNumber(score.their_wins)}</dd>
    </div>
  </dl>
  <div class="latest">
    <p class="muted">{t.asOpponents(score.played)}</p>
    <ol aria-label={t.latest}>
      {#each score.latest.toReversed() as result, at (at)}
        <li class={result} title={t.results[result]}>
          <Icon name={result === 'won' ? 'check' : 'close'} />
          <span class="unseen">{t.results[result]}</span>
        </li>
      {/each}
    </ol>
  </div>
{:else if !score.played_together}
  <p class="muted">{t.neverMet}</p>
{/if}
{#if score.played_together}
  <p class="muted">{t.asPartners(score.played_together, score.won_together)}</p>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    text-align: center;
  }
  dl div {
    display: flex;
    flex-direction: column;
    justify-content: end;
    padding-inline: 0.5rem;
  }
  dl div + div {
    border-left: 1px solid var(--line);
  }
  dt {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  dd {
    font: 700 2.6rem/1.15 var(--display);
  }
  .ahead dd {
    color: var(--accent);
  }
  .latest {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.4rem;
  }
  ol {
    display: flex;
    gap: 0.25rem;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    padding: 0.25rem;
    border-radius: 50%;
    background: var(--sunken);
    color: var(--muted);
    font-size: 0.75rem;
  }
  .won {
    background: #17603f;
    color: #fff;
  }
</style>
