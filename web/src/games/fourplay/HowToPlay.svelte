<script lang="ts">
  const LENGTHS = [3, 4, 5, 6, 7, 8];
  const POINTS = [1, 2, 4, 8, 16, 32];
</script>

<ul class="stack">
  <li>
    <b>Swap</b> neighbouring tiles in your own quadrant: drag one, or tap one and then the other. Everyone plays
    at once.
  </li>
  <li>
    <b>Make words</b> across or down, anywhere on the board. Each word scores once, and not when it lies
    inside a longer one.
    <table>
      <tbody>
        <tr>
          <th scope="row">Letters</th>{#each LENGTHS as size (size)}<td>{size}</td>{/each}
        </tr>
        <tr>
          <th scope="row">Points</th>{#each POINTS as points (points)}<td>{points}</td>{/each}
        </tr>
      </tbody>
    </table>
  </li>
  <li>
    <b>Work together:</b> long words cross borders. Tap any tile to point at it, or one just over your border to
    ask for a letter there.
  </li>
  <li>
    <b>Your best score counts,</b> so try things. Ties go to fewer swaps. Par is what the computer reached.
  </li>
  <li class="muted">
    Keyboard: arrows move, <kbd>Space</kbd> picks a tile up or puts it down, and <kbd>Shift</kbd> with an arrow
    swaps.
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
