import { ParlorError } from "@parlor/client";

const RETRY_MS = 1500;

/** Repeats a read until it succeeds, the server refuses it for good, or `signal` aborts. */
export async function retryRead<Answer>(read: () => Promise<Answer>, signal?: AbortSignal): Promise<Answer> {
  for (;;) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof ParlorError && error.temporary)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    signal?.throwIfAborted();
  }
}
