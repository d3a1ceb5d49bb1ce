/** A view of the server that stays fresh with no polling. Make it while a component is set up. */
import { untrack } from 'svelte';
import type { Source } from '../app/remote.svelte';
import { line } from './line';
import type { View } from './view.svelte';
import type { ValueOf, ViewName } from './views';

export class Live<V extends ViewName> implements Source<ValueOf<V>> {
  readonly #view: View | undefined;

  /** `id` names the room, table or tournament. While it gives nothing, nothing is shown. */
  constructor(name: V, id?: () => string | null | undefined) {
    this.#view = $derived.by(() => {
      const named = id?.();
      return id && !named ? undefined : line.view(name, named);
    });
    $effect(() => {
      const view = this.#view;
      return view && untrack(() => line.use(view));
    });
  }

  get value(): ValueOf<V> | undefined {
    return this.#view?.value as ValueOf<V> | undefined;
  }

  get problem(): unknown {
    return this.#view?.problem;
  }

  reload = async (): Promise<void> => {
    const view = untrack(() => this.#view);
    if (view) await line.refresh(view);
  };

  /** Shows the answer to the player's own action. A value that is on its way is older. */
  set = (value: ValueOf<V>): void => {
    untrack(() => this.#view)?.show(value);
    void this.reload();
  };
}

/** Outside a component, after an action: resolves once the view shows its effect. */
export function refresh<V extends ViewName>(name: V, answer?: ValueOf<V>): Promise<void> {
  const view = line.view(name);
  if (answer) view.show(answer);
  return line.refresh(view);
}
