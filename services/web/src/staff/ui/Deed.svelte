<!-- A button that opens a form for something that staff do, and says when it is done. -->
<script lang="ts" generics="Result">
  import type { Snippet } from 'svelte';
  import { notices } from '../../app/notices.svelte';
  import { randomHex } from '../../app/random';
  import Confirm from '../../ui/Confirm.svelte';

  interface Props {
    opener: string;
    /** For a screen reader, where the opener's words would not tell it from its neighbours. */
    label?: string;
    kind?: 'primary' | 'quiet';
    title: string;
    action: string;
    /** What to say afterwards, which may go by the server's answer. */
    done: string | ((result: Result) => string);
    /** Sets the fields as the form opens. */
    reset?: () => void;
    /** The key lasts while the form is open, so that sending it again does nothing twice. */
    submit: (key: string) => Promise<Result>;
    after?: (result: Result) => unknown;
    children: Snippet;
  }

  const { opener, label, kind, title, action, done, reset, submit, after, children }: Props =
    $props();
  let key = $state('');

  function open() {
    reset?.();
    key = randomHex(16);
  }

  async function carryOut() {
    const news = done;
    const result = await submit(key);
    notices.say(typeof news === 'string' ? news : news(result));
    after?.(result);
  }
</script>

<button type="button" class={['button', kind]} aria-label={label} onclick={open}>{opener}</button>
{#if key}
  <Confirm {title} {action} submit={carryOut} onclose={() => (key = '')}>
    {@render children()}
  </Confirm>
{/if}
