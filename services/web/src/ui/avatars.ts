import type { Avatar } from '../api/schema';

/** In the order in which avatars.svg draws them. */
export const AVATARS =
  'tea coffee simit cat gull ferry tulip pomegranate nazar dice lantern tower uncle aunt captain student'.split(
    ' ',
  ) as Avatar[];

// The four people are only ever chosen, since a name does not tell who bears it.
const BY_NAME = 12;

/** Whoever has chosen none gets one by their name, a person and a bot alike. */
export function avatarOf(name: string, chosen?: string | null): Avatar {
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  // A newer server may name one that this release lacks.
  return AVATARS.find((one) => one === chosen) ?? AVATARS[sum % BY_NAME]!;
}
