<script lang="ts">
  import { m } from "#messages";
  import type { MapIndex } from "../clues";
  import { setOf, type TokenSet } from "../colours";
  import { border, centre, COLUMNS, HEIGHT, hexagon, RADIUS, ROWS, SPACES, step } from "../hex";
  import type { Clue, Space, Token } from "../types";
  import { NAMES } from "../words";
  import Building from "./Building.svelte";
  import { lookOf } from "./looks";
  import Piece from "./Piece.svelte";
  import Tile from "./Tile.svelte";
  import Zoom from "./Zoom.svelte";

  interface Props {
    mapIndex: MapIndex;
    sets: TokenSet[];
    tokens: Token[];
    /** Each clue darkens the spaces that it rules out. One with a `set` is also outlined in that set's colour. */
    shading: { clue: Clue; set?: TokenSet }[];
    /** Spaces that get a dot, because the owed token can go there. */
    hinted: Space[];
    /** The space that is being asked about, or where the creature was found. */
    highlighted: Space | undefined;
    selected: Space | undefined;
    /** Enter was pressed on the selected space. */
    onconfirm: () => void;
  }

  let {
    mapIndex,
    sets,
    tokens,
    shading,
    hinted,
    highlighted,
    selected = $bindable(),
    onconfirm,
  }: Props = $props();
  const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  let map: SVGElement;
  let zoom: { zoom: (factor: number) => void; reveal: (element: Element) => void };

  export function focus() {
    map.focus();
  }

  function press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      selected = selected ? step(selected, ...arrow) : "F5";
      zoom.reveal(map.querySelector(`#space-${selected}`) ?? map);
    } else if (event.key === "Enter" || event.key === " ") onconfirm();
    else if (event.key === "Escape") selected = undefined;
    else if (["+", "=", "-"].includes(event.key)) zoom.zoom(event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  }

  function pick({ target }: MouseEvent) {
    selected = (target as Element).closest("[data-space]")?.getAttribute("data-space") ?? undefined;
  }

  /** Pieces that share a space are arranged in a ring, and shrink to fit. */
  function slot(place: number, count: number): string {
    if (count === 1) return "scale(1.5)";
    const angle = Math.PI * (1 + (2 * place) / count);
    const [reach, size] = count < 4 ? [12, 1.2] : [15, count === 4 ? 1.1 : 0.92];
    return `translate(${reach * Math.cos(angle)} ${reach * Math.sin(angle)}) scale(${size})`;
  }

  const ruledOut = (clue: Clue) => SPACES.filter((space) => !mapIndex.allowedBy(clue).has(space));
  const outline = (spaces: Space[], radius = RADIUS) =>
    spaces.map((space) => hexagon(radius, centre(space))).join("");
  const at = (space: Space) => `translate(${centre(space).x} ${centre(space).y})`;
</script>

<Zoom bind:this={zoom}>
  <svg
    bind:this={map}
    viewBox="-50 -46 580 520"
    role="listbox"
    tabindex="0"
    aria-label={m.habitat_map_arrow_keys_pick_space()}
    aria-activedescendant={selected && `space-${selected}`}
    onkeydown={press}
    onclick={pick}
  >
    <g aria-hidden="true">
      <g class="coordinates">
        {#each COLUMNS as column, index (column)}
          <text x={index * RADIUS * 1.5} y={index % 2 ? -8 : -31}>{column}</text>
        {/each}
        {#each ROWS as row (row)}<text x="-40" y={(row - 1) * HEIGHT + 5}>{row}</text>{/each}
      </g>
      {#each SPACES as space (space)}
        {const { terrain, animals } = $derived(mapIndex.at(space))}
        <g transform={at(space)}><Tile {terrain} {animals} /></g>
      {/each}
      {#each shading as { clue }, index (index)}
        <path class="shade" d={outline(ruledOut(clue))} opacity={0.1 + 0.48 / shading.length} />
      {/each}
      {#each shading as { clue, set }, index (index)}
        {#if set}
          <path
            class="border"
            d={border(mapIndex.allowedBy(clue), 2 + index * 3)}
            stroke={lookOf(set.index).fill}
          />
        {/if}
      {/each}
    </g>
    {#each SPACES as space (space)}
      {const here = $derived(tokens.filter((token) => token.space === space))}
      {const { structure } = $derived(mapIndex.at(space))}
      {const count = $derived(here.length + (structure ? 1 : 0))}
      {const owned = $derived(
        here.map((token) =>
          m.habitat_name_s_token({ name: setOf(sets, token)?.name ?? "", token: NAMES[token.kind] }),
        ),
      )}
      <g
        id="space-{space}"
        data-space={space}
        role="option"
        aria-selected={space === selected}
        aria-label={[space, mapIndex.describe(space), ...owned].join(", ")}
        transform={at(space)}
      >
        <path d={hexagon(RADIUS)} fill="transparent" />
        {#if structure}
          <g transform={slot(0, count)}><Building kind={structure.kind} color={structure.color} /></g>
        {/if}
        {#each here as token, place (place)}
          <g transform={slot(count - here.length + place, count)}>
            <g class="token"><Piece kind={token.kind} index={setOf(sets, token)?.index ?? 0} /></g>
          </g>
        {/each}
        {#if hinted.includes(space)}<circle class="hint" cy={count ? 20 : 0} r="4.5" />{/if}
      </g>
    {/each}
    <g class="marks" aria-hidden="true">
      {#each [[highlighted, "#ffc400"], [selected, "#fff"]] as const as [space, stroke] (stroke)}
        {#if space}
          <path d={outline([space], RADIUS + 1)} stroke="#21150e" stroke-width="8" />
          <path d={outline([space], RADIUS + 1)} {stroke} stroke-width="4" />
        {/if}
      {/each}
    </g>
  </svg>
</Zoom>

<style>
  svg {
    display: block;
    width: 100%;
    height: 100%;
    outline: none;
  }
  .coordinates {
    fill: var(--text-muted);
    font-size: 16px;
    font-weight: 700;
    text-anchor: middle;
  }
  [data-space] {
    cursor: pointer;
  }
  .shade {
    fill: #150f1e;
  }
  .border {
    fill: none;
    stroke-width: 2.6;
    stroke-linecap: round;
  }
  .hint {
    fill: #fff;
    stroke: #21150e;
    stroke-width: 1.5;
  }
  .marks {
    fill: none;
    stroke-linejoin: round;
    pointer-events: none;
  }
  .token {
    animation: land var(--slow) var(--ease);
  }
  @keyframes land {
    from {
      opacity: 0;
      transform: scale(3);
    }
  }
</style>
