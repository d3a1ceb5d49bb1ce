/** The code of the visitor's invite. It is stored, so that it outlasts a detour to another page. */
import { load, save } from '../app/storage';

class Invite {
  code = $state(load<string>('invite') ?? '');

  /** For a form that makes a full account. An open site ignores it. */
  get sent(): string | undefined {
    return this.code.trim() || undefined;
  }

  keep(code: string): void {
    save('invite', (this.code = code));
  }
}

export const invite = new Invite();
