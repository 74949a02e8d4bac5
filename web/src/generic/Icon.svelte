<script lang="ts"></script>

<svg viewBox="0 0 100 100">
  <g transform="rotate(-10 50 50)">
    <rect x="17" y="17" width="66" height="66" rx="14" fill="currentColor" />
    <path
      d="M34 34h0M66 34h0M50 50h0M34 66h0M66 66h0"
      stroke="var(--felt-edge)"
      stroke-width="12"
      stroke-linecap="round"
    />
  </g>
</svg>
