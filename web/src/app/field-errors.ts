import { m } from "#messages";
import { numeral } from "./formats";

// What is wrong with a field is said beside it, in the app's own words and never in the browser's.

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** For each field, this holds the function that removes its error message. */
const notes = new WeakMap<Element, () => void>();
let noteCount = 0;

/** A listener for the capture phase of every `invalid` event. */
export function reportInvalid(event: Event): void {
  event.preventDefault();
  const field = event.target as Field;
  showProblem(field, inWords(field));
  if (field.form?.querySelector(":is(input, select, textarea):invalid") === field) reveal(field);
}

/** Shows a refusal beside the field whose `data-errors` lists its code. Says whether the form has such a field. */
export function reportRefusal(form: Element, code: string, message: string): boolean {
  const field = form.querySelector<Field>(`[data-errors~="${CSS.escape(code)}"]`);
  if (!field) return false;
  showProblem(field, message);
  reveal(field);
  return true;
}

/** A listener for the capture phase of `input` and `submit`. A change to one field may also make another valid. */
export function clearProblems({ type, target }: Event): void {
  const form = target instanceof Element ? target.closest("form") : null;
  // This runs after the page's own listeners, which set the constraints that depend on other fields.
  const clear = () => {
    for (const field of form?.querySelectorAll<Field>("[aria-invalid=true]") ?? []) {
      if (type === "submit" || field === target || (field.validity.valid && !field.dataset.errors))
        clearProblem(field);
    }
  };
  if (type === "submit") clear();
  else setTimeout(clear);
}

/** A listener for the capture phase of `input`. A number field would take "20.000" for twenty. */
export function readThousands({ target: field }: Event): void {
  const isWhole =
    field instanceof HTMLInputElement && field.type === "number" && ["", "1"].includes(field.step);
  if (isWhole && /^-?[1-9]\d*\.\d{3}$/.test(field.value)) field.value = field.value.replace(".", "");
}

function inWords(field: Field): string {
  const { validity } = field;
  if (validity.customError) return field.validationMessage;
  if (field instanceof HTMLSelectElement) return m.choose_one();
  if (!(field instanceof HTMLInputElement && field.type === "number")) {
    if (validity.tooShort) return m.use_at_least_min_length({ min_length: field.minLength });
    if (validity.tooLong) return m.use_at_most_max_length({ max_length: field.maxLength });
    return field.type === "file" ? m.choose_a_file() : m.fill_this_in();
  }
  const [min, max] = [field.min, field.max].map((limit) => limit && numeral(Number(limit)));
  const step = field.step || "1";
  const kind =
    step === "1"
      ? m.a_whole_number()
      : step === "any"
        ? m.a_number()
        : m.number_in_steps_of_step({ step: numeral(Number(step)) });
  // A limit that depends on another field may be impossible to meet while that field is invalid.
  if (min && max && Number(field.min) <= Number(field.max))
    return m.enter_kind_from_min_to_max({ kind, min, max });
  return min
    ? m.enter_kind_min_or_more({ kind, min })
    : max
      ? m.enter_kind_max_or_less({ kind, max })
      : m.enter_kind({ kind });
}

function showProblem(field: Field, message: string): void {
  clearProblem(field);
  const note = Object.assign(document.createElement("span"), {
    id: `problem-${++noteCount}`,
    className: "problem beside",
    textContent: message,
  });
  note.setAttribute("role", "alert");
  const holder = field.closest(".field");
  // A note inside the label would otherwise become part of the field's name.
  const name = field.hasAttribute("aria-label") ? "" : field.labels?.[0]?.firstChild?.textContent?.trim();
  const marks = { "aria-invalid": "true", "aria-errormessage": note.id, ...(name && { "aria-label": name }) };
  if (holder) holder.append(note);
  else (field.closest("label, .row") ?? field).after(note);
  for (const [mark, value] of Object.entries(marks)) field.setAttribute(mark, value);
  notes.set(field, () => {
    note.remove();
    for (const mark of Object.keys(marks)) field.removeAttribute(mark);
  });
}

function clearProblem(field: Field): void {
  notes.get(field)?.();
  notes.delete(field);
}

function reveal(field: Field): void {
  for (let part = field.closest("details"); part; part = part.parentElement?.closest("details") ?? null)
    part.open = true;
  field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
}
