<script lang="ts">
  import { m } from "#messages";
  import Icon from "../widgets/Icon.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import { inOwnLanguage } from "./story";

  let { room }: { room: LiveRoom } = $props();
  const chat = $derived(room.chat);
  const status = $derived(room.lobby.chat);
  let log: HTMLElement;
  let following = true;

  $effect(() => {
    chat.markRead();
    void chat.pending;
    // Scroll after a frame, because a dialog has no height until it is open.
    if (following) requestAnimationFrame(() => log?.scrollTo(0, log.scrollHeight));
  });

  function send(event: SubmitEvent) {
    event.preventDefault();
    following = true;
    chat.send();
  }
</script>

<div class="chat">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div
    bind:this={log}
    role="log"
    aria-label={m.messages()}
    tabindex="0"
    onscroll={() => (following = log.scrollHeight - log.scrollTop - log.clientHeight < 40)}
  >
    {#each chat.messages as { seq, player, text, group, group_phrase } (seq)}
      <p class={["message", { mine: player === room.lobby.you, private: group }]}>
        <strong>
          {room.nameOf(player)}{group ? ` · ${inOwnLanguage(room.lobby, group, group_phrase)}` : ""}
        </strong> <bdi>{text}</bdi>
      </p>
    {/each}
    {#each chat.pending as { id, text } (id)}
      <p class="message mine"><strong>{m.sending()}</strong> <bdi>{text}</bdi></p>
    {/each}
    {#if chat.messages.length + chat.pending.length === 0}<p class="muted">
        {m.nothing_yet_say_hello()}
      </p>{/if}
  </div>
  {#if chat.problem}<p class="problem" role="alert">{chat.problem}</p>{/if}
  <div role="status">
    {#if status}{const label = $derived(inOwnLanguage(room.lobby, status.label, status.phrase))}
      <p class="warning">
        {status.open ? m.private_chat_label({ label }) : label}
      </p>{/if}
  </div>
  <form class="row" onsubmit={send}>
    <input
      bind:value={chat.draft}
      aria-label={m.message()}
      placeholder={m.message()}
      maxlength="500"
      disabled={status?.open === false}
      autocomplete="off"
      enterkeyhint="send"
    />
    <button
      class="button primary icon"
      aria-label={m.send()}
      disabled={status?.open === false}
      data-repeatable
    >
      <Icon name="send" />
    </button>
  </form>
</div>

<style>
  .chat,
  [role="log"] {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    min-height: 0;
  }
  .chat {
    flex: 1;
    height: var(--chat-height, 55dvh);
  }
  [role="log"] {
    flex: 1;
    overflow-y: auto;
    border-radius: var(--radius-sm);
  }
  form {
    margin-top: var(--space-1);
  }
  .muted {
    margin: auto;
  }
  .message {
    flex: none;
    align-self: start;
    max-width: 88%;
    padding: var(--space-1) var(--space-3) var(--space-2);
    border-radius: var(--radius-md);
    background: var(--surface-sunken);
    overflow-wrap: anywhere;
    /* Stacked accents would otherwise be drawn over other messages. */
    overflow: hidden;
  }
  .message:first-child {
    margin-top: auto;
  }
  .mine {
    align-self: end;
    background: var(--accent-soft);
  }
  .private {
    box-shadow: inset 0 0 0 2px var(--gold);
  }
  [role="status"]:not(:has(p)) {
    position: absolute;
  }
  strong {
    display: block;
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
</style>
