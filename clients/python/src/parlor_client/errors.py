import logging
import random
import time

FIRST_PAUSE_SECONDS = 0.2
LONGEST_PAUSE_SECONDS = 2.0


class ParlorError(Exception):
    """A refusal by the server, or, with `status` 0, a failure to reach it."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        params: dict[str, object] | None = None,
    ) -> None:
        super().__init__(status, code, message)
        self.status = status
        self.code = code
        self.message = message
        self.params = params or {}

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"

    @property
    def temporary(self) -> bool:
        """Whether the same request may succeed later."""
        return self.status in (0, 429, 502, 503, 504)


class Backoff:
    """The growing pauses between the retries of one request or socket."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self.reset()

    def reset(self) -> None:
        self._pause = FIRST_PAUSE_SECONDS
        self._failing_since: float | None = None

    def wait_or_raise(self, error: ParlorError) -> None:
        if self._failing_since is None:
            self._failing_since = time.monotonic()
        waited = time.monotonic() - self._failing_since
        if not error.temporary or waited >= self._patience:
            raise error
        logging.getLogger("parlor_client").info("Trying again: %s", error)
        # The jitter keeps everyone from returning to a restarted server at once.
        time.sleep(self._pause * random.uniform(0.5, 1))
        self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
