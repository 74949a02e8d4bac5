import { endpoint } from "./api.js";
import type { Dialer } from "./link.js";

/**
 * Firefox delays a new socket more after each one that fails, up to a minute, and does not delay requests.
 * Only a page of the server's own origin gets a probe: any other page may be forbidden to ask, and
 * cannot read the answer.
 */
export function probeOf(server: string): Dialer["probe"] {
  if (typeof location === "undefined") return undefined;
  const address = new URL(endpoint(server, "/server"), location.href);
  if (address.origin !== location.origin) return undefined;
  return (signal) =>
    fetch(address, { signal, cache: "no-store" }).then(
      // A proxy answers 502 or the like for a server that is away.
      ({ status }) => status < 500,
      () => false,
    );
}
