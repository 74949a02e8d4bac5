import type { ErrorBody } from "./wire.js";

/** A refusal by the server, or a failure to reach it. */
export class ParlorError extends Error {
  override readonly name = "ParlorError";
  /** The HTTP status, or 0 when the server did not answer. */
  readonly status: number;
  readonly code: string;
  /** What is needed besides the code to word the refusal in another language. */
  readonly params: Record<string, unknown>;

  constructor(status: number, { code, message, params = {} }: ErrorBody) {
    super(message);
    this.status = status;
    this.code = code;
    this.params = params;
  }

  /** Whether the same request may succeed later. */
  get temporary(): boolean {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}
