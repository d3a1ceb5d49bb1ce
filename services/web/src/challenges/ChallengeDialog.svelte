<!-- The terms of a new challenge. -->
<script lang="ts">
  import type { NewChallenge } from '../api/schema';
  import { settings } from '../app/settings.svelte';
  import { words } from '../i18n/words';
  import { text as lobby } from '../lobby/text';
  import { RULES_NAMES, TARGETS } from '../rules/rulesets';
  import Choice from '../ui/Choice.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { send } from './challenging';
  import { text } from './text';

  const { name, whom, onclose }: { name: string; whom: NewChallenge; onclose: () => void } =
    $props();
  const t = $derived(text());
  let rules = $state(settings.rules);
  let target = $state(settings.target);

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void send({ ...whom, rules, target });
    onclose();
  }
</script>

<Dialog title={t.challengeTo(name)} {onclose}>
  <form class="stack" {onsubmit}>
    <p>{t.terms}</p>
    <Choice
      legend={lobby().ruleSet}
      options={RULES_NAMES}
      label={(one) => words().ruleSets[one]}
      bind:value={rules}
    />
    <Choice legend={lobby().target} options={TARGETS} bind:value={target} />
    <p class="muted">{t.stands}</p>
    <div class="row"><button class="button primary">{t.send}</button></div>
  </form>
</Dialog>
