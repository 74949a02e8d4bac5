const LOOKS = [
  { fill: "#d92f2f", ink: "#fff", emblem: "M0-5l5 8.5h-10z" },
  { fill: "#ffd230", ink: "#21150e", emblem: "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z" },
  { fill: "#35e0d0", ink: "#21150e", emblem: "M0-5.5l4.5 5.5-4.5 5.5-4.5-5.5z" },
  { fill: "#6a2fc2", ink: "#fff", emblem: "M-5-4h10v3h-10zM-5 1h10v3h-10z" },
  { fill: "#ff9ecb", ink: "#21150e", emblem: "M-4.5-5h9l-9 10h9z" },
] as const;

/** The colour and the emblem of the set of tokens at `index`. */
export function lookOf(index: number) {
  return LOOKS[index] ?? LOOKS[0];
}
