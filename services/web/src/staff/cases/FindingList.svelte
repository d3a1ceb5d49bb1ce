<script lang="ts">
  import Icon, { type IconName } from '../../ui/Icon.svelte';
  import type { Finding } from '../../api/schema';
  import WithCards from './WithCards.svelte';

  const { findings, show }: { findings: Finding[]; show?: (finding: Finding) => void } = $props();
  const MARKS: Record<Finding['verdict'], [IconName, string]> = {
    fault: ['warning', 'Our fault'],
    unchecked: ['clock', 'Not checked'],
    note: ['bulb', 'Worth a look'],
    ok: ['check', 'Correct'],
  };
</script>

<ul>
  {#each findings as finding, index (index)}
    {const [icon, meaning] = $derived(MARKS[finding.verdict])}
    <li class={finding.verdict}>
      <span class="mark" role="img" aria-label={meaning} title={meaning}><Icon name={icon} /></span>
      <p>
        <WithCards text={finding.text} />
        {#if show && finding.position}
          <button onclick={() => show(finding)}>
            Show<span class="unseen"> entry {finding.position}</span>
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
