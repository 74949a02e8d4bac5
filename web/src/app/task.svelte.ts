import { ParlorError } from "@parlor/client";
import { tick } from "svelte";
import { explain } from "./explain";
import { reportRefusal } from "./field-errors";
import { toasts } from "./toasts.svelte";

export { explain };

/** What a button or a form asks of the server: one request at a time, and why the last one failed. */
export class Task {
  busy = $state(false);
  problem = $state("");
  readonly #toast: boolean;

  /** A form shows `problem` beside its fields; a lone button has the failure toasted. */
  constructor({ toast } = { toast: false }) {
    this.#toast = toast;
  }

  /** A refusal that concerns one of the fields of `form` is shown beside that field. */
  async run(work: () => Promise<unknown>, form?: Element): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.problem = "";
    try {
      await work();
    } catch (error) {
      // The refusal may have brought up a new field.
      await tick();
      if (form && error instanceof ParlorError && reportRefusal(form, error.code, error.message)) return;
      this.problem = explain(error);
      if (this.#toast) toasts.show(this.problem);
    } finally {
      this.busy = false;
    }
  }

  /** A form's `onsubmit`. */
  submit(work: () => Promise<unknown>) {
    return (event: SubmitEvent) => {
      event.preventDefault();
      void this.run(work, event.target as Element);
    };
  }
}
