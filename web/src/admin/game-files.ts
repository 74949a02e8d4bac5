import { ParlorError } from "@parlor/client";
import { unzipSync } from "fflate";
import { m } from "#messages";

type Entry = [path: string, content: Blob];

const MOST_BYTES = 64 * 2 ** 20;

/** A module, a built folder, or a zip of one, as the server takes it: each file in Base64, by its path. */
export async function gameFiles(chosen: File[]): Promise<Record<string, string>> {
  const [first] = chosen;
  const isZip = chosen.length === 1 && /\.zip$/i.test(first!.name);
  const entries = isZip
    ? await unzip(first!)
    : chosen.map((it): Entry => [it.webkitRelativePath || it.name, it]);
  const files = chosen.length === 1 && !isZip ? [[first!.name, first!] as Entry] : builtFolder(entries);
  if (files.reduce((sum, [, content]) => sum + content.size, 0) > MOST_BYTES) throw tooLarge();
  const encoded = files.map(async ([path, content]) => [path, await base64(content)] as const);
  return Object.fromEntries(await Promise.all(encoded));
}

/** People choose `dist`, the project around it, or a zip of either. */
function builtFolder(entries: Entry[]): Entry[] {
  const rules = entries
    .map(([path]) => path)
    .filter((path) => /(^|\/)rules\.js$/.test(path) && !path.includes("node_modules/"));
  const best =
    rules.find((path) => /(^|\/)dist\/rules\.js$/.test(path)) ?? rules.sort((a, b) => a.length - b.length)[0];
  if (best === undefined) throw refusal(m.admin_there_is_no_rules_js());
  const folder = best.slice(0, -"rules.js".length);
  const inside = entries.filter(([path]) => path.startsWith(folder));
  return inside
    .map(([path, content]): Entry => [path.slice(folder.length), content])
    .filter(([path]) => /^(rules\.js|rules\.lines\.json|files\/.*[^/])$/.test(path));
}

async function unzip(file: File): Promise<Entry[]> {
  let bytes = 0;
  try {
    const files = unzipSync(new Uint8Array(await file.arrayBuffer()), {
      filter: ({ name, originalSize }) =>
        !name.includes("node_modules/") && (bytes += originalSize) <= MOST_BYTES,
    });
    // Some Windows programs write a backslash between folders.
    if (bytes <= MOST_BYTES)
      return Object.entries(files).map(([path, content]) => [
        path.replaceAll("\\", "/"),
        new Blob([content.slice()]),
      ]);
  } catch {
    throw refusal(m.admin_that_zip_file_cannot_be_read());
  }
  throw tooLarge();
}

function base64(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(refusal(m.admin_file_could_not_be_read()));
    reader.readAsDataURL(content);
  });
}

const refusal = (message: string) => new ParlorError(0, { code: "bad_upload", message });
const tooLarge = () => refusal(m.admin_game_may_have_at_most());
