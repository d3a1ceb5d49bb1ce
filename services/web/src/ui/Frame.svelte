<!-- A round portrait, as wide as `--portrait`, in one of the frames. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { pictureOf } from '../site/site.svelte';

  const { id = 'plain', children }: { id?: string | null; children?: Snippet } = $props();
  const picture = $derived(pictureOf('frames', id));
  // An operator's id must not pick up a style of the page, as `panel` would.
  const drawn = $derived(['copper', 'silver', 'gold', 'sultan'].find((one) => one === id));
</script>

<span class={['frame', picture ? 'pictured' : drawn]}>
  <span class="portrait">{@render children?.()}</span>
  {#if picture}<img src={picture} alt="" draggable="false" />{/if}
</span>

<style>
  .frame {
    --size: var(--portrait, 2.5rem);
    position: relative;
    display: inline-grid;
    flex: none;
    width: var(--size);
    height: var(--size);
    border-radius: 50%;
    box-shadow: 0 0 0 2px #0004;
    isolation: isolate;
  }
  .portrait {
    display: grid;
    place-items: center;
    border-radius: 50%;
    background: var(--portrait-colour, #27568c);
    color: var(--cream);
    font: 700 calc(var(--size) * 0.46) / 1 var(--display);
  }
  .pictured {
    padding: calc(var(--size) * 0.1);
    box-shadow: none;
  }
  img {
    position: absolute;
    width: 100%;
    height: 100%;
    object-fit: contain;
  }
  .copper,
  .silver,
  .gold,
  .sultan {
    --light: #ffe9a8;
    --dark: #b07d1a;
    padding: calc(var(--size) * 0.1);
    background: repeating-conic-gradient(var(--dark), var(--light) 45deg, var(--dark) 90deg);
  }
  .copper {
    --light: #f3b48a;
    --dark: #9a4a22;
  }
  .silver {
    --light: #fff;
    --dark: #848e99;
  }
  .gold {
    background: repeating-conic-gradient(var(--dark), var(--light) 11.25deg, var(--dark) 22.5deg);
  }
  /* Two squares make the eight-pointed star. */
  .sultan::before,
  .sultan::after {
    position: absolute;
    inset: 4%;
    z-index: -1;
    background: linear-gradient(135deg, var(--light), var(--dark), var(--light));
    content: '';
  }
  .sultan::after {
    rotate: 45deg;
  }
  .sultan .portrait {
    box-shadow: 0 0 0 calc(var(--size) * 0.05) #a3241f;
  }
</style>
