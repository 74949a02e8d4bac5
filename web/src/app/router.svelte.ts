import type { Invitation } from "@parlor/client";

class Router {
  path = $state(location.pathname);
  /** What follows the `#` of an invitation link. */
  invite = $state(readInvite());

  go = (address: string) => {
    history.pushState(null, "", address);
    this.sync();
    scrollTo(0, 0);
  };

  /** The room on screen, if any. */
  get room(): string | undefined {
    return /^\/r\/([^/]+)\/?$/.exec(this.path)?.[1];
  }

  /** The club on screen, if any. */
  get club(): string | undefined {
    return /^\/c\/([^/]+)\/?$/.exec(this.path)?.[1];
  }

  /** The invitation in the address. It lets a newcomer register on a server whose registration is closed. */
  get invitation(): Invitation | undefined {
    const id = this.room ?? this.club;
    return id && this.invite ? { id, invite: this.invite } : undefined;
  }

  sync = () => {
    this.path = location.pathname;
    this.invite = readInvite();
  };

  followLink = (event: MouseEvent) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (link?.origin !== location.origin || link.target || link.download || modified) return;
    event.preventDefault();
    this.go(link.href);
  };
}

export const router = new Router();

export function roomPath({ id, invite }: { id: string; invite?: string | null }): string {
  return `/r/${id}${invite ? `#${invite}` : ""}`;
}

export function screenPath({ id, invite }: { id: string; invite?: string | null }): string {
  return `/tv/${id}${invite ? `#${invite}` : ""}`;
}

export function replayPath(room: string, at?: number): string {
  return `/r/${room}/replay${at === undefined ? "" : `?at=${at}`}`;
}

function readInvite(): string | undefined {
  return location.hash.slice(1) || undefined;
}
