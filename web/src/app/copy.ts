/** Copies the field's text. Returns false if it could only be selected. */
export async function copyField(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // There is no clipboard API over plain HTTP.
    field.select();
    return document.execCommand("copy");
  }
}
