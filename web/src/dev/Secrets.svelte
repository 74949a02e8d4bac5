<script lang="ts">
  import type { AddressedEvent, Api } from "@parlor/client";
  import { explanation } from "../app/explain.svelte";
  import type { LiveRoom } from "../room/live-room.svelte";
  import { layOut } from "./json";

  let { room, api }: { room: LiveRoom; api: Api } = $props();
  let whole = $state.raw<unknown>(null);
  let events = $state.raw<AddressedEvent[]>([]);
  let problem = $state("");
  let through = 0;
  /** Requests are made one at a time, so that no event is listed twice. */
  let queue = Promise.resolve();

  async function catchUp(wanted: number) {
    while (through < wanted) {
      const page = await api.secrets(room.id, through);
      [whole, events, through, problem] = [page.state, [...events, ...page.events], page.seq, ""];
      if (!page.more) break;
    }
  }

  $effect(() => {
    const { seq } = room.state;
    queue = queue.then(() => catchUp(seq)).catch((error) => void (problem = explanation(error)));
  });

  function describe(audience: AddressedEvent["audience"]): string {
    if (typeof audience === "string") return audience === "all" ? "Everyone" : "Nobody";
    return `Only ${("only" in audience ? [audience.only] : audience.group).map(room.nameOf).join(", ")}`;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (Both parts scroll, and hold nothing else that takes the focus.) -->
<aside aria-label="Secrets">
  <section aria-label="State" tabindex="0">
    <h2>State</h2>
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    <pre>{layOut(whole)}</pre>
  </section>
  <section aria-label="Events" tabindex="0">
    <h2>Events, latest first</h2>
    <ol>
      {#each events.toReversed() as entry (entry)}
        <li class={{ secret: entry.audience !== "all" }}>
          <span class="muted">#{entry.seq}</span> <strong>{describe(entry.audience)}</strong>
          <pre>{layOut(entry.event)}</pre>
        </li>
      {/each}
    </ol>
  </section>
</aside>

<style>
  aside {
    display: grid;
    grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 1fr);
    max-height: 100dvh;
    border-left: 1px solid var(--border);
    background: var(--surface);
  }
  section {
    padding: var(--space-3);
    overflow-y: auto;
    border-bottom: 1px solid var(--border);
    outline-offset: -3px;
  }
  h2 {
    margin-bottom: var(--space-2);
    font-size: var(--text-md);
  }
  pre {
    margin: 0;
    font: var(--text-xs) / 1.5 var(--font-mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  li {
    margin-bottom: var(--space-1);
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius-sm);
    font-size: var(--text-sm);
  }
  .secret {
    background: var(--accent-soft);
  }
</style>
