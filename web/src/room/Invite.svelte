<script lang="ts">
  import { catalog } from "../app/catalog.svelte";
  import { copyField } from "../app/copy";
  import { roomPath } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room }: { room: LiveRoom } = $props();
  let field: HTMLInputElement;

  const link = $derived(catalog.origin + roomPath({ id: room.id, invite: room.lobby.invite }));
  const local = $derived(/\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/.test(catalog.origin));
  // The link and the code do the same job, so a missing picture is no error.
  const qr = $derived(session.api.qr(link).catch(() => undefined));

  async function copy() {
    toasts.show((await copyField(field)) ? "Link copied." : "The link is selected. Copy it from there.");
  }

  async function share() {
    try {
      await navigator.share({ title: `${catalog.title(room.lobby)} on Parlor`, url: link });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) await copy();
    }
  }
</script>

<div class="stack">
  <div class="row">
    <input
      bind:this={field}
      value={link}
      readonly
      aria-label="Invitation link"
      onfocus={() => field.select()}
    />
    <button class="button" onclick={copy}><Icon name="copy" />Copy</button>
    {#if "share" in navigator}
      <button class="button icon" aria-label="Share the link" onclick={share}><Icon name="share" /></button>
    {/if}
  </div>
  <div class="ways">
    <div class="qr">
      {#await qr then svg}
        {#if svg}<img
            src="data:image/svg+xml,{encodeURIComponent(svg)}"
            alt="QR code of the invitation link"
          />{/if}
      {/await}
    </div>
    <div>
      <p class="muted">Scan this, or enter the code at {catalog.origin.replace(/^\w+:\/\//, "")}</p>
      <p class="code" data-testid="code">{room.lobby.code}</p>
    </div>
  </div>
  {#if local}
    <p class="muted">
      This link works only on this computer. For friends on your network, start Parlor with <code>
        --lan
      </code>.
    </p>
  {/if}
</div>

<style>
  .ways {
    display: grid;
    grid-template-columns: 46% minmax(0, 1fr);
    align-items: center;
    gap: var(--space-3);
    overflow-wrap: anywhere;
  }
  /* Cameras want dark on white in either theme. */
  .qr {
    aspect-ratio: 1;
    padding: var(--space-1);
    border: 1px solid var(--border);
    border-radius: var(--radius-md);
    background: white;
  }
  img {
    display: block;
    width: 100%;
  }
  .code {
    color: var(--accent);
    font: 700 1.4rem / 1.5 var(--font-mono);
    letter-spacing: 0.04em;
    user-select: all;
  }
  code {
    white-space: nowrap;
  }
</style>
