<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../app/formats";
  import Marked from "../widgets/Marked.svelte";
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
  const address = $derived(catalog.origin.replace(/^\w+:\/\//, ""));
  const task = new Task({ toast: true });
  const locked = $derived(room.lobby.locked);

  $effect(() => {
    if (room.liveness === "live") void catalog.refreshOrigin();
  });

  async function share() {
    try {
      await navigator.share({ title: m.title_on_parlor({ title: catalog.title(room.lobby) }), url: link });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) await field.copy();
    }
  }
</script>

<div class="stack">
  {#if local}
    <p class="warning">
      <Marked code text={m.friends_cannot_open_this_link({ lan: mark("--lan"), share: mark("--share") })} />
    </p>
  {/if}
  <LinkField bind:this={field} {link} label={m.invitation_link()}>
    {#if "share" in navigator}
      <button class="button icon" aria-label={m.share_the_link()} onclick={share}>
        <Icon name="share" />
      </button>
    {/if}
  </LinkField>
  {#if locked}<p class="warning" role="status">{m.room_is_locked_nobody_new()}</p>{/if}
  <div class="ways">
    <QrCode {link} alt={m.qr_code_of_invitation_link()} />
    <div>
      <p class="muted">{m.scan_this_or_enter_code({ address })}</p>
      <p class="code" data-testid="code">{room.lobby.code}</p>
    </div>
  </div>
  <p class="muted">
    {m.cast_the_shared_screen({ address })}
    <a href={screenPath({ id: room.id, invite: room.lobby.invite })} target="_blank">{m.shared_screen()}</a>.
  </p>
  {#if room.may("people")}
    <div class="row">
      <button
        class="button small grow"
        disabled={task.busy}
        onclick={() => task.run(() => session.api.lock(room.id, !locked))}
      >
        {locked ? m.unlock() : m.lock_the_room()}
      </button>
      <Confirm
        class="small grow"
        question={m.make_new_link_and_code()}
        consequence={m.old_ones_stop_working_everyone()}
        verb={m.make_new_ones()}
        action={() => session.api.renew(room.id)}
      >
        {m.new_link()}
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
  .warning :global(code) {
    white-space: nowrap;
  }
</style>
