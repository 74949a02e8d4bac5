/** Saves a file. Reports need a token, so a plain link to one would not work. */
export function download(name: string, content: string | Blob): void {
  const link = document.createElement("a");
  // A phone takes a file with no type for plain text, and adds ".txt" to its name.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Safari reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
