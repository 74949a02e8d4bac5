<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../../app/formats";
  import Marked from "../../widgets/Marked.svelte";

  const LENGTHS = [3, 4, 5, 6, 7, 8];
  const POINTS = [1, 2, 4, 8, 16, 32];
</script>

<ul class="stack">
  <li>
    <Marked text={m.fourplay_swap_neighbouring_tiles_in_your_own({ swap: mark(m.fourplay_swap_verb()) })} />
  </li>
  <li>
    <Marked text={m.fourplay_make_across_or_down_anywhere({ make: mark(m.fourplay_make_words()) })} />
    <table>
      <tbody>
        <tr>
          <th scope="row">{m.fourplay_letters()}</th>{#each LENGTHS as size (size)}<td>{size}</td>{/each}
        </tr>
        <tr>
          <th scope="row">{m.fourplay_points()}</th>{#each POINTS as points (points)}<td>{points}</td>{/each}
        </tr>
      </tbody>
    </table>
  </li>
  <li>
    <b>{m.fourplay_work_together()}:</b>
    {m.fourplay_long_words_cross_borders_tap()}
  </li>
  <li>
    <Marked text={m.fourplay_best_so_try_things_ties({ best: mark(m.fourplay_your_best_score_counts()) })} />
  </li>
  <li class="muted">
    {m.fourplay_keyboard_arrows_move_space_picks()}
  </li>
</ul>

<style>
  table {
    width: 100%;
    margin-top: var(--space-2);
    padding: var(--space-1);
    border-radius: var(--radius-sm);
    background: var(--surface-sunken);
    font-size: var(--text-sm);
    text-align: center;
  }
</style>
