<script lang="ts">
  import { catalog } from "../app/catalog.svelte";
  import { roomPath, screenPath } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Icon from "../widgets/Icon.svelte";
  import LinkField from "../widgets/LinkField.svelte";
  import QrCode from "../widgets/QrCode.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room }: { room: LiveRoom } = $props();
  let field: { copy: () => Promise<void> };

  const link = $derived(catalog.origin + roomPath({ id: room.id, invite: room.lobby.invite }));
  const local = $derived(/\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/.test(catalog.origin));
  const task = new Task({ toast: true });
  const locked = $derived(room.lobby.locked);

  async function share() {
    try {
      await navigator.share({ title: `${catalog.title(room.lobby)} on Parlor`, url: link });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) await field.copy();
    }
  }
</script>

<div class="stack">
  {#if local}
    <p class="warning">
      Friends cannot open this link: it works only on this computer. Start Parlor again with <code>
        --lan
      </code>
      for friends on your Wi-Fi, or with <code>--share</code> for friends anywhere.
    </p>
  {/if}
  <LinkField bind:this={field} {link} label="Invitation link">
    {#if "share" in navigator}
      <button class="button icon" aria-label="Share the link" onclick={share}><Icon name="share" /></button>
    {/if}
  </LinkField>
  {#if locked}<p class="warning" role="status">The room is locked: nobody new can come in.</p>{/if}
  <div class="ways">
    <QrCode {link} alt="QR code of the invitation link" />
    <div>
      <p class="muted">Scan this, or enter the code at {catalog.origin.replace(/^\w+:\/\//, "")}</p>
      <p class="code" data-testid="code">{room.lobby.code}</p>
    </div>
  </div>
  <p class="muted">
    On a television, enter the code at {catalog.origin.replace(/^\w+:\/\//, "")}/tv, or cast the
    <a href={screenPath({ id: room.id, invite: room.lobby.invite })} target="_blank">shared screen</a>.
  </p>
  {#if room.may("people")}
    <div class="row">
      <button
        class="button small grow"
        disabled={task.busy}
        onclick={() => task.run(() => session.api.lock(room.id, !locked))}
      >
        {locked ? "Unlock" : "Lock the room"}
      </button>
      <Confirm
        class="small grow"
        question="Make a new link and code?"
        consequence="The old ones stop working. Everyone who is in the room stays."
        verb="Make new ones"
        action={() => session.api.renew(room.id)}
      >
        New link
      </Confirm>
    </div>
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
