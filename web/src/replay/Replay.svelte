<script lang="ts">
  import type { Player, Seq } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { copyField } from "../app/copy";
  import { replayPath, roomPath } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { toasts } from "../app/toasts.svelte";
  import { nameIn } from "../room/members";
  import { storyOf } from "../room/story";
  import Dialog from "../widgets/Dialog.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { Moment } from "./archive";
  import { caption } from "./caption";
  import Controls from "./Controls.svelte";
  import type { Playhead } from "./playhead.svelte";

  let { playhead, moment }: { playhead: Playhead; moment: Moment } = $props();

  /** Browsers limit how often a page may change its address. */
  const ADDRESS_DELAY_MS = 350;

  const { id, game, latest } = $derived(playhead);
  const { seq, view, seat, lobby } = $derived(moment.state);
  const title = $derived(catalog.title(latest.lobby));
  const replay = $derived({ end: latest.status === "finished" ? latest.view : undefined });
  let sharing = $state(false);
  let link = $state<HTMLInputElement>();

  $effect(() => {
    const address = replayPath(id, seq);
    const timer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  });

  async function copy() {
    if (link && (await copyField(link))) toasts.show(m.replay_link_copied());
    sharing = false;
  }
</script>

<svelte:head><title>{m.replay_replay_of_title({ title })} · Parlor</title></svelte:head>

<div class="replay full-screen" data-moment={seq}>
  <header class="top-bar">
    <a class="button quiet icon" href="/">
      <img src="/favicon.svg" alt={m.replay_parlor_home()} width="28" height="28" />
    </a>
    <h1 class="grow">{m.replay_replay_title({ title })}</h1>
    <button
      class="button quiet icon"
      aria-label={m.replay_link_to_this_moment()}
      onclick={() => (sharing = true)}
    >
      <Icon name="share" />
    </button>
    <a class="button quiet" href={roomPath({ id })}>{m.replay_room()}</a>
  </header>
  <main>
    <div class="stage">
      {#if view === null}
        <p class="muted">{m.replay_game_has_not_started_yet()}</p>
      {:else}
        <svelte:boundary onerror={(error: unknown) => console.error(error)}>
          <game.Table
            room={id}
            {seq}
            {view}
            {seat}
            {lobby}
            {replay}
            options={lobby.options}
            history={moment.history}
            legal={[]}
            clocks={[]}
            notices={[]}
            story={storyOf(moment.narration, lobby)}
            nameOf={(player: Player) => nameIn(lobby, player)}
            act={() => Promise.resolve(false)}
            report={(name: string, at?: Seq) => session.api.report(id, name, at ?? seq)}
            holdResult={() => {}}
          />
          {#snippet failed()}
            <p role="alert">{m.replay_this_moment_could_not_be_shown()}</p>
          {/snippet}
        </svelte:boundary>
      {/if}
    </div>
    <Controls {playhead} shown={seq} at={moment.at} caption={caption(moment, game)} />
  </main>
</div>

{#if sharing}
  <Dialog title={m.replay_link_to_this_moment()} onclose={() => (sharing = false)}>
    <p class="muted">{m.replay_anyone_in_this_room_can_open()}</p>
    <div class="row">
      <input
        class="grow"
        aria-label={m.replay_link()}
        readonly
        value={catalog.origin + replayPath(id, seq)}
        bind:this={link}
      />
      <button class="button primary" onclick={copy}>{m.replay_copy()}</button>
    </div>
  </Dialog>
{/if}

<style>
  .replay {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }
  main,
  .stage {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }
  .stage {
    position: relative;
    overflow: hidden;
    isolation: isolate;
  }
  .stage > p {
    place-self: center;
  }
  /* A phone on its side has the controls beside the table. */
  @media (min-width: 34rem) and (max-height: 30rem) {
    main {
      grid-template-columns: minmax(0, 1fr) 15rem;
    }
  }
</style>
