<script lang="ts">
  import Icon, { type IconName } from '../../ui/Icon.svelte';
  import type { Finding } from '../../api/schema';
  import { text as shared } from '../text';
  import WithCards from './WithCards.svelte';
  import { sentenceOf, text } from './text';

  const t = $derived(text());
  const { findings, show }: { findings: Finding[]; show?: (finding: Finding) => void } = $props();
  const MARKS: Record<Finding['verdict'], IconName> = {
    fault: 'warning',
    unchecked: 'clock',
    note: 'bulb',
    ok: 'check',
  };
</script>

<ul>
  {#each findings as finding, index (index)}
    {const meaning = $derived(t.verdicts[finding.verdict])}
    <li class={finding.verdict}>
      <span class="mark" role="img" aria-label={meaning} title={meaning}>
        <Icon name={MARKS[finding.verdict]} />
      </span>
      <p>
        <WithCards text={sentenceOf(finding)} />
        {#if show && finding.position}
          <button onclick={() => show(finding)}>
            {shared().show}<span class="unseen">{` ${t.entry(finding.position ?? 0)}`}</span>
          </button>
        {/if}
      </p>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.35rem;
    padding: 0;
    font-size: 0.93rem;
    line-height: 1.35;
  }
  li {
    display: flex;
    gap: 0.35rem;
  }
  p {
    overflow-wrap: anywhere;
  }
  .mark :global(svg) {
    display: block;
    width: 1.2rem;
    height: 1.2rem;
  }
  .ok .mark {
    color: var(--good);
  }
  .fault {
    color: var(--accent);
    font-weight: 700;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    font-weight: 600;
    text-decoration: underline;
    cursor: pointer;
  }
</style>
