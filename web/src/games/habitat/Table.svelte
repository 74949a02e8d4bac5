<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { recall, remember } from "../../app/storage";
  import Dialog from "../../widgets/Dialog.svelte";
  import type { TableProps } from "../game";
  import { truthfulMoves, type Move } from "./choices";
  import { MapIndex, inWords } from "./clues";
  import { namer, setOf, tokenSets } from "./colours";
  import Countdown from "./Countdown.svelte";
  import type { Habitat } from "./game";
  import Guide from "./Guide.svelte";
  import LaidClues from "./LaidClues.svelte";
  import Badge from "./map/Badge.svelte";
  import Board from "./map/Board.svelte";
  import Legend from "./map/Legend.svelte";
  import Notebook from "./notebook/Notebook.svelte";
  import { Notes } from "./notebook/notes.svelte";
  import Players from "./Players.svelte";
  import Prompt from "./Prompt.svelte";
  import Reveal from "./Reveal.svelte";
  import Keeper from "./sealed/Keeper.svelte";
  import { Staging } from "./staging.svelte";
  import { tell } from "./story";
  import type { Clue, Space, View } from "./types";

  let {
    room,
    view,
    legal,
    seat,
    lobby,
    clocks,
    history,
    nameOf,
    act,
    holdResult,
    replay,
    shared,
  }: TableProps<Habitat> = $props();
  const SHEETS = { notebook: m.habitat_notebook(), moves: m.habitat_moves(), legend: m.habitat_legend() };
  const ROOMY_PIXELS = 860;
  /** Even on a wide screen the table may be narrow, as when seats stand side by side. */
  const NARROW_PIXELS = 540;

  let width = $state(0);
  let board: { focus: () => void };
  let prompt = $state<{ focus: () => void }>();
  let selected = $state<Space>();
  let shaded = $state<Clue[]>([]);
  let preview = $state<Clue>();
  let laid = $state([0, 1, 2, 3, 4]);
  let keptClues = $state<Clue[] | null>(null);
  let chosenSheet = $state<keyof typeof SHEETS>();
  let notebookPage = $state(0);
  const replaying = untrack(() => replay !== undefined);
  let showsOpenedClues = $state(false);
  let guiding = $state(!replaying && !untrack(() => shared) && recall("habitat.guide") === null);
  let sending = $state(false);
  let notes = $derived(new Notes(room, seat));

  // Each update brings a new copy of the same map. Comparing it as text keeps the index from being rebuilt.
  const mapText = $derived(JSON.stringify(view.map));
  const mapIndex = $derived(new MapIndex(JSON.parse(mapText) as View["map"]));
  const sets = $derived(tokenSets(view, nameOf));
  const name = $derived(namer(view, nameOf));
  const own = $derived(view.sealed ? keptClues : (view.clues ?? (view.clue ? [view.clue] : [])));
  const roomy = $derived(width >= ROOMY_PIXELS);
  const sheet = $derived(chosenSheet ?? (roomy ? (replay || shared ? "moves" : "notebook") : undefined));

  const staging = new Staging(
    () => history,
    () => seat,
    replaying,
  );
  const tokens = $derived(view.tokens.slice(0, view.tokens.length - staging.heldTokens));
  const ending = $derived(staging.busy ? null : view.ending);
  const moves = $derived(own && !staging.busy && !sending ? truthfulMoves(legal, own, mapIndex) : []);
  const story = $derived(tell(staging.shown, name));
  const turn = $derived(staging.shown.map(({ event }) => event).reverse());
  const highlighted = $derived.by(() => {
    const event = turn.find(({ type }) => ["questioned", "searched", "turn_began"].includes(type));
    return event && "space" in event ? event.space : undefined;
  });
  const opened = $derived(
    sets.flatMap((set) => {
      const { players } = showsOpenedClues ? (replay?.end ?? view) : view;
      const clue = players.find((player) => player.seat === set.seat)?.opened?.[set.clue];
      return clue ? [{ set, clue }] : [];
    }),
  );
  const shading = $derived.by(() => {
    if (preview) return [{ clue: preview }];
    return ending || showsOpenedClues
      ? opened.filter(({ set }) => laid.includes(set.index))
      : shaded.map((clue) => ({ clue }));
  });

  $effect(() => {
    holdResult(staging.busy);
    return () => holdResult(false);
  });

  // The opened clues replace any clue that the player was previewing.
  const revealing = $derived(ending !== null || showsOpenedClues);
  $effect(() => {
    if (!revealing) return;
    preview = chosenSheet = undefined;
    guiding = false;
  });

  async function make(move: Move) {
    sending = true;
    board.focus();
    if (await act(move)) selected = undefined;
    sending = false;
  }

  function showClue(clue: Clue) {
    preview = clue;
    chosenSheet = undefined;
  }

  function closeGuide() {
    guiding = false;
    remember("habitat.guide", "seen");
  }
</script>

{#snippet countdown()}<Countdown {view} {lobby} {clocks} {legal} {act} />{/snippet}

{#snippet sheetContent()}
  {#if sheet === "notebook"}
    {const opponents = $derived(sets.filter((set) => set.seat !== seat))}
    <Notebook
      {notes}
      {mapIndex}
      {tokens}
      {opponents}
      advanced={view.advanced}
      bind:open={notebookPage}
      onpreview={showClue}
    />
  {:else if sheet === "moves"}
    <ol class="story">
      {#each [...story].reverse() as { key, text } (key)}<li>{text}</li>{:else}<li>
          {m.habitat_no_moves_yet()}
        </li>{/each}
    </ol>
  {:else}
    <Legend />
  {/if}
{/snippet}

<div class={["table", { roomy, narrow: width < NARROW_PIXELS }]} bind:clientWidth={width}>
  <div class="land">
    <Players
      {view}
      {lobby}
      {clocks}
      {sets}
      you={seat}
      active={staging.busy ? undefined : view.waiting?.seat}
      {name}
    />
    <Board
      bind:this={board}
      bind:selected
      {mapIndex}
      {sets}
      {tokens}
      {shading}
      {highlighted}
      hinted={view.waiting?.for === "token" ? moves.map(({ space }) => space) : []}
      onconfirm={() => prompt?.focus()}
    />
  </div>

  <section aria-label={m.habitat_play()}>
    {#if preview}
      <p class="clue row">
        <span class="grow">{m.habitat_trying()}: <b>{inWords(preview)}</b></span>
        <button class="button small" onclick={() => (preview = undefined)}>{m.habitat_clear()}</button>
      </p>
    {:else if !ending && !showsOpenedClues && seat !== null}
      {#each own ?? [] as clue, index (index)}
        <label class="clue row">
          <Badge index={setOf(sets, { seat, clue: index })?.index ?? 0} />
          <span class="grow">
            {own?.length === 2 ? m.habitat_clue_number({ number: index + 1 }) : m.habitat_your_clue()}:
            <b>{inWords(clue)}</b>
          </span>
          <input type="checkbox" value={clue} bind:group={shaded} />{m.habitat_shade()}
        </label>
      {/each}
    {/if}
    {#if view.sealed && seat !== null && !replay}
      <Keeper
        {room}
        {view}
        {legal}
        {act}
        {seat}
        {mapIndex}
        {name}
        onclues={(clues: Clue[] | null) => (keptClues = clues)}
      />
    {/if}
    {#if ending}
      <div><Reveal {view} {ending} {opened} {name} bind:laid children={countdown} /></div>
    {:else if replay}
      {#if replay.end}
        <label class="clue row">
          <input type="checkbox" bind:checked={showsOpenedClues} />{m.habitat_lay_opened_clues_over_map()}
        </label>
      {/if}
      {#if showsOpenedClues}<div><LaidClues {opened} bind:laid /></div>{/if}
      <p class="muted description">
        {#if selected}<b>{selected}</b>: {mapIndex.describe(
            selected,
          )}.{:else}{m.habitat_pick_space_to_see_what()}{/if}
      </p>
    {:else if own || seat === null}
      {const latest = $derived(story.at(-1)?.text ?? "")}
      <Prompt
        bind:this={prompt}
        {view}
        {seat}
        {mapIndex}
        {sets}
        {moves}
        {selected}
        {latest}
        {name}
        staging={staging.busy}
        onmove={make}
        children={countdown}
      />
    {:else}
      {@render countdown()}
    {/if}
    {#if legal.some(({ type }) => type === "return")}
      <button class="button primary" onclick={() => act({ type: "return" })}>
        {m.habitat_you_are_being_skipped_rejoin()}
      </button>
    {/if}
    <div class="tools">
      {#each ["notebook", "moves", "legend"] as const as tool (tool)}
        <button
          class="button small quiet"
          aria-expanded={sheet === tool}
          onclick={() => (chosenSheet = tool)}
        >
          {SHEETS[tool]}
        </button>
      {/each}
      <button class="button small quiet" onclick={() => (guiding = true)}>{m.habitat_rules()}</button>
    </div>
    {#if roomy}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
      <div class="sheet stack" role="region" aria-label={sheet && SHEETS[sheet]} tabindex="0">
        {@render sheetContent()}
      </div>
    {/if}
  </section>
</div>

{#if guiding}
  <Guide onclose={closeGuide} />
{:else if sheet && !roomy}
  <Dialog title={SHEETS[sheet]} onclose={() => (chosenSheet = undefined)}>{@render sheetContent()}</Dialog>
{/if}

<style>
  .table,
  .land {
    display: grid;
    min-height: 0;
  }
  .table {
    --prompt-height: 7.5rem;
    grid-template: minmax(45%, 1fr) minmax(0, auto) / minmax(0, 1fr);
  }
  .land {
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    background: radial-gradient(closest-side, var(--glow), transparent);
  }
  section {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3) 2px;
    overflow-y: auto;
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  section > :global(*) {
    flex: none;
  }
  .roomy {
    --prompt-height: auto;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 24rem;
  }
  .roomy section {
    gap: var(--space-3);
    padding-top: var(--space-4);
    border-top: 0;
    border-left: 1px solid var(--border);
  }
  @media (orientation: landscape) {
    .table:not(.roomy, .narrow) {
      --prompt-height: auto;
      grid-template: minmax(0, 1fr) / minmax(0, 1fr) 20rem;
    }
  }
  .clue {
    min-height: 2.5rem;
    padding: 2px var(--space-2);
    border-radius: var(--radius-sm);
    background: var(--surface-sunken);
    font-size: var(--text-sm);
    line-height: 1.2;
  }
  .clue input {
    margin: 0;
  }
  .description {
    height: 2lh;
    line-height: 1.25;
  }
  .tools {
    display: flex;
    border-top: 1px solid var(--border);
  }
  .tools button {
    flex: 1;
    padding: 0;
  }
  .tools [aria-expanded="true"] {
    background: var(--accent-soft);
  }
  section > .sheet {
    flex: 1 0 10rem;
    gap: var(--space-2);
    overflow-y: auto;
  }
  .story li {
    padding: var(--space-2) 0;
    border-bottom: 1px solid var(--border);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
</style>
