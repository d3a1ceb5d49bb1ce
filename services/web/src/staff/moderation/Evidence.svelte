<!-- Any detector's evidence. A field's name says how to show it; the flag's accounts are named. -->
<script lang="ts">
  import CardChip from '../../cards/CardChip.svelte';
  import { settings } from '../../app/settings.svelte';
  import { formatMoment } from '../../i18n/formats';
  import { DECK, type Card } from '../../rules/cards';
  import type { Person } from '../../api/schema';
  import { inWords } from '../describe';
  import { text as shared } from '../text';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import Evidence from './Evidence.svelte';
  import { text } from './text';

  const t = $derived(text());
  const {
    value,
    accounts,
    field = '',
  }: { value: unknown; accounts: Person[]; field?: string } = $props();
  const A_MATCH = /(^|_)(table_ids?|tables)$/;
  const anAccount = $derived(new RegExp(`(${accounts.map((one) => one.account_id).join('|')})`));
  const A_TIME = /(^|_)(at|since|until)_ms$/;

  const isRecord = (one: unknown): one is Record<string, unknown> =>
    typeof one === 'object' && one !== null && !Array.isArray(one);
  const personOf = (id: unknown) => accounts.find((one) => one.account_id === id);
  const nameOf = (key: string) =>
    personOf(key)?.name ??
    inWords(A_TIME.test(key) ? key.slice(0, -'_ms'.length) : key, t.evidenceKeys);
</script>

{#if isRecord(value)}
  <dl class="facts">
    {#each Object.entries(value) as [key, one] (key)}
      <dt>{nameOf(key)}</dt>
      <dd><Evidence value={one} {accounts} field={key} /></dd>
    {/each}
  </dl>
{:else if Array.isArray(value) && value.length && value.every(isRecord)}
  {const keys = $derived([...new Set(value.flatMap(Object.keys))])}
  <table class="grid">
    <thead>
      <tr>
        {#each keys as key (key)}<th scope="col">{nameOf(key)}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each value as row, index (index)}
        <tr>
          {#each keys as key (key)}<td>
              <Evidence value={row[key]} {accounts} field={key} />
            </td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
{:else if Array.isArray(value)}
  {#each value as one, index (index)}<div>
      <Evidence value={one} {accounts} {field} />
    </div>{:else}{shared().none}{/each}
{:else if typeof value === 'string' && A_MATCH.test(field)}
  <a class="short" href="/staff/matches/{encodeURIComponent(value)}">
    {t.matchById(value.slice(-8))}
  </a>
{:else if DECK.includes(value as Card)}
  <CardChip card={value as Card} />
{:else if typeof value === 'number'}
  {A_TIME.test(field)
    ? formatMoment(value)
    : value.toLocaleString(
        settings.language,
        Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : {},
      )}
{:else if typeof value === 'boolean'}
  {value ? shared().yes : shared().no}
{:else}
  {#each String(value ?? '–').split(anAccount) as part, index (index)}{const person = $derived(
      personOf(part),
    )}{#if person}<PlayerLink {person} />{:else}{part}{/if}{/each}
{/if}
