"""The client against servers that fail on cue. e2e/clients.spec.ts uses the real one."""

import json
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from parlor_client import Client, ParlorError, Room
from websockets.sync.server import ServerConnection, serve

NO_ANSWER = 0
BUSY = {"code": "busy", "message": "Not now."}


class Retries(unittest.TestCase):
    def answering(self, *statuses: int, patience: float = 60) -> tuple[Room, list[Any]]:
        """A room whose server gives these statuses in turn, and the bodies it got."""
        bodies: list[Any] = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                length = int(self.headers["Content-Length"])
                bodies.append(json.loads(self.rfile.read(length)))
                if (status := statuses[len(bodies) - 1]) != NO_ANSWER:
                    self.send_response_only(status)
                    self.end_headers()
                    answer = {"seq": 8} if status == 200 else {"error": BUSY}
                    self.wfile.write(json.dumps(answer).encode())

        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}"
        return Client(url, "token", patience=patience).room("room"), bodies

    def test_an_action_is_repeated_under_one_id(self) -> None:
        room, bodies = self.answering(503, 429, NO_ANSWER, 200, 200)
        self.assertEqual(room.act({"type": "pass"}, seen=7), 8)
        sent = {"id": bodies[0]["id"], "action": {"type": "pass"}, "seen": 7}
        self.assertEqual(bodies, [sent] * 4)
        room.act({"type": "pass"}, seen=8)
        self.assertNotEqual(bodies[4]["id"], sent["id"])

    def test_a_refusal_and_the_end_of_patience_are_raised(self) -> None:
        for status, patience in [(403, 60), (503, 0)]:
            room, bodies = self.answering(status, patience=patience)
            with self.assertRaisesRegex(ParlorError, "Not now") as raised:
                room.act({"type": "pass"}, seen=7)
            self.assertEqual((raised.exception.status, len(bodies)), (status, 1))

    def test_what_could_happen_twice_is_repeated_only_after_a_429(self) -> None:
        room, bodies = self.answering(429, NO_ANSWER)
        self.assertRaisesRegex(ParlorError, "Cannot reach", room.add_bot)
        self.assertEqual(len(bodies), 2)

    def test_updates_resume_where_they_stopped_until_the_token_is_refused(self) -> None:
        afters: list[int] = []

        def handle(socket: ServerConnection) -> None:
            socket.recv()
            afters.append(json.loads(socket.recv())["after"])
            socket.send(json.dumps({"type": "of a later release"}))
            socket.send(json.dumps({"type": "update", "seq": afters[-1] + 2}))
            if len(afters) == 1:
                socket.send(json.dumps({"type": "error", "status": 503, "error": BUSY}))
            socket.close(1008 if len(afters) == 3 else 1013)

        with serve(handle, "127.0.0.1", 0) as server:
            threading.Thread(target=server.serve_forever).start()
            url = f"http://127.0.0.1:{server.socket.getsockname()[1]}"
            updates = Client(url, "token").room("room").updates(after=1)
            self.assertEqual([next(updates)["seq"] for _ in range(3)], [3, 5, 7])
            self.assertRaisesRegex(ParlorError, "logged out", next, updates)
        self.assertEqual(afters, [1, 3, 5])


if __name__ == "__main__":
    unittest.main()
