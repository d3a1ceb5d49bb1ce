<!-- Each hand's lead, split into luck and skill. It is a table, so that it can be read aloud. -->
<script lang="ts">
  import type { Analysis, LuckAndSkill } from '../../api/schema';
  import { formatChange } from '../../i18n/formats';
  import { text as tableText } from '../../table/text';
  import { inTenths } from './figures';
  import { text } from './text';

  const { analysis }: { analysis: Analysis } = $props();
  const t = $derived(text());
  const hands = $derived(
    analysis.hands.flatMap(({ hand, split }) => (split ? { hand, split } : [])),
  );
  const longest = $derived(
    Math.max(
      1,
      ...[analysis, ...hands].flatMap(({ split }) => [split.luck, split.skill].map(Math.abs)),
    ),
  );
</script>

{#snippet row(name: string, split: LuckAndSkill)}
  <tr>
    <th scope="row">{name}</th>
    {#each ['luck', 'skill'] as const as part (part)}
      <td class={[part, { behind: split[part] < 0 }]}>
        <i style:width="{(Math.abs(split[part]) / longest) * 46}%"></i>
        <span>{formatChange(inTenths(split[part]))}</span>
      </td>
    {/each}
    <td class="lead">{formatChange(split.result)}</td>
  </tr>
{/snippet}

<table aria-label={t.split}>
  <thead>
    <tr>
      <td></td>
      <th scope="col" class="wide">{t.luck}</th>
      <th scope="col" class="wide">{t.skill}</th>
      <th scope="col" class="lead">{t.lead}</th>
    </tr>
  </thead>
  <tbody>
    {#each hands as { hand, split } (hand)}{@render row(tableText().hand(hand), split)}{/each}
  </tbody>
  <tfoot>{@render row(t.match, analysis.split)}</tfoot>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.8rem;
    font-variant-numeric: tabular-nums;
  }
  .wide {
    width: 33%;
  }
  tbody th,
  tfoot th {
    font-weight: inherit;
    text-align: left;
    white-space: nowrap;
  }
  tfoot {
    border-top: 1px solid var(--edge);
    font-weight: 700;
  }
  .lead {
    text-align: right;
  }
  .luck,
  .skill {
    position: relative;
    height: 1.45rem;
  }
  i {
    position: absolute;
    inset: 20% auto 20% 50%;
    min-width: 1px;
    border-radius: 0 3px 3px 0;
    background: #b9821c;
    print-color-adjust: exact;
    forced-color-adjust: none;
  }
  .skill i {
    background: #3a7cc4;
  }
  .behind i {
    inset: 20% 50% 20% auto;
    border-radius: 3px 0 0 3px;
  }
  span {
    display: block;
    width: 46%;
    text-align: right;
  }
  .behind span {
    margin-left: 54%;
    text-align: left;
  }
</style>
