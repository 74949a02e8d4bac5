// Browsers that block site data throw on any use of localStorage. Nothing then survives a reload.
type Key =
  | "session"
  | "admin"
  | "chat"
  | "theme"
  | "deals"
  | "sound"
  | "deck"
  | "dev"
  | "screen"
  | `habitat.${string}`;

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`parlor.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: Key, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`parlor.${key}`);
    else localStorage.setItem(`parlor.${key}`, value);
  } catch {
    return;
  }
}
