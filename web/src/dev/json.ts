const WIDTH = 48;

/** JSON in which whatever fits on one line stays on one, as does any list of plain values. */
export function layOut(value: unknown, indent = ""): string {
  const flat = JSON.stringify(value);
  if (!isNested(value) || indent.length + flat.length <= WIDTH) return flat;
  if (Array.isArray(value) && !value.some(isNested)) return flat;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const lines = Object.entries(value).map(([key, part]) => {
    const label = Array.isArray(value) ? "" : `${JSON.stringify(key)}: `;
    return `${indent}  ${label}${layOut(part, `${indent}  `)}`;
  });
  return `${open}\n${lines.join(",\n")}\n${indent}${close}`;
}

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
