/** The lobby tells namesakes apart by a number, as in "Sam (2)". Whatever shortens a name must keep it. */
export function splitName(name: string): { stem: string; suffix: string } {
  const suffix = / \(\d+\)$/.exec(name)?.[0] ?? "";
  return { stem: name.slice(0, name.length - suffix.length), suffix };
}
