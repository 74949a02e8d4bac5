import { ParlorError } from "@parlor/client";
import { toasts } from "./toasts.svelte";

/** What a button or a form asks of the server: one request at a time, and why the last one failed. */
export class Task {
  busy = $state(false);
  problem = $state("");
  readonly #toast: boolean;

  /** A form shows `problem` beside its fields; a lone button has the failure toasted. */
  constructor({ toast } = { toast: false }) {
    this.#toast = toast;
  }

  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.problem = "";
    try {
      await work();
    } catch (error) {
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
      void this.run(work);
    };
  }
}

export function explain(error: unknown): string {
  if (error instanceof ParlorError) return error.message;
  console.error(error);
  return "Something went wrong. Reload the page and try again.";
}
