import { ParlorError } from "@parlor/client";
import { tick } from "svelte";
import { explain } from "./explain.svelte";
import { reportRefusal } from "./field-errors";
import { toasts } from "./toasts.svelte";

/** Runs the requests of a button or a form one at a time, and keeps the reason why the last one failed. */
export class Task {
  busy = $state(false);
  problem = $state("");
  readonly #toast: boolean;

  /** A form shows `problem` beside its fields. A button without a form shows the failure as a toast. */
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
      const problem = await explain(error);
      // The refusal may have added a field to the form, such as the registration code.
      await tick();
      if (form && error instanceof ParlorError && reportRefusal(form, error.code, problem)) return;
      this.problem = problem;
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
