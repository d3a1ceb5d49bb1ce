export const pathOf = (name: string) => `/players/${encodeURIComponent(name)}`;

/** An address that is not valid percent-encoding is taken as it stands, and names nobody. */
export function nameIn(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
