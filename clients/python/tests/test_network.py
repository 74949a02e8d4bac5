"""The client's choice of a proxy, and what it does with a redirect."""

import json
import os
import threading
import unittest
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch

from parlor_client import Client, ParlorError
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve


class Network(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(patch.dict(os.environ))
        for name in list(os.environ):
            if name.lower().endswith("_proxy"):
                del os.environ[name]

    def http_server(
        self, status: int, location: str | None = None
    ) -> tuple[str, list[str]]:
        """Returns its address, and a list of each request's method and token."""
        requests: list[str] = []

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def answer(self) -> None:
                self.rfile.read(int(self.headers.get("Content-Length", 0)))
                token = self.headers.get("Authorization", "")
                requests.append(f"{self.command} {token}".strip())
                body = b'{"games": []}'
                self.send_response_only(status)
                self.send_header("Content-Length", str(len(body)))
                self.send_header("Connection", "close")
                if location:
                    self.send_header("Location", location)
                self.end_headers()
                self.wfile.write(body)

            do_GET = do_POST = do_CONNECT = answer

        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"127.0.0.1:{server.server_port}", requests

    def routes(self, **variables: str) -> tuple[list[str], list[str]]:
        """Makes a request and opens a socket. Returns what the server and a proxy got.

        In `variables`, {proxy} and {server} stand for the two addresses.
        """
        server, direct = self.http_server(403)
        proxy, proxied = self.http_server(403)
        for name, value in variables.items():
            os.environ[name] = value.format(proxy=proxy, server=server)
        room = Client(f"http://{server}", patience=0).room("room")
        self.assertRaises(ParlorError, room.start)
        self.assertRaises(ParlorError, next, room.updates())
        return direct, proxied

    def test_an_http_server_is_reached_without_the_https_proxy(self) -> None:
        routes = self.routes(HTTPS_PROXY="http://{proxy}")
        self.assertEqual(routes, (["POST", "GET"], []))

    def test_requests_and_sockets_both_use_the_http_proxy(self) -> None:
        other, unused = self.http_server(403)
        routes = self.routes(HTTP_PROXY="http://{proxy}", HTTPS_PROXY=f"http://{other}")
        self.assertEqual((routes, unused), (([], ["POST", "CONNECT"]), []))

    def test_a_proxy_needs_no_scheme(self) -> None:
        self.assertEqual(self.routes(HTTP_PROXY="{proxy}"), ([], ["POST", "CONNECT"]))

    def test_no_proxy_applies_to_both(self) -> None:
        routes = self.routes(HTTP_PROXY="http://{proxy}", NO_PROXY="{server}")
        self.assertEqual(routes, (["POST", "GET"], []))

    def test_all_proxy_applies_to_neither(self) -> None:
        routes = self.routes(ALL_PROXY="http://{proxy}")
        self.assertEqual(routes, (["POST", "GET"], []))

    def test_a_proxy_of_an_unknown_kind_is_a_parlor_error(self) -> None:
        self.assertEqual(self.routes(HTTP_PROXY="gopher://{proxy}"), ([], []))

    def test_a_redirected_write_fails_and_names_the_new_address(self) -> None:
        for status in (301, 302, 303, 307, 308):
            new, followed = self.http_server(200)
            old, requests = self.http_server(status, f"http://{new}/")
            with self.assertRaisesRegex(ParlorError, new) as raised:
                Client(f"http://{old}", "secret").room("room").join()
            self.assertEqual(raised.exception.status, status)
            self.assertEqual((requests, followed), (["POST Bearer secret"], []))

    def test_a_read_follows_a_redirect_to_another_host_without_the_token(self) -> None:
        new, followed = self.http_server(200)
        old, _ = self.http_server(301, f"http://{new}/")
        self.assertEqual(Client(f"http://{old}", "secret").games(), [])
        self.assertEqual(followed, ["GET"])

    def test_a_socket_does_not_take_the_token_to_another_host(self) -> None:
        frames: list[str | bytes] = []

        def handle(socket: ServerConnection) -> None:
            with suppress(ConnectionClosed):
                frames.append(socket.recv())
                socket.send(json.dumps({"type": "update", "seq": 1}))

        with serve(handle, "127.0.0.1", 0) as server:
            threading.Thread(target=server.serve_forever).start()
            new = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/"
            old, _ = self.http_server(301, new)
            room = Client(f"http://{old}", "secret", patience=0).room("room")
            self.assertRaises(ParlorError, next, room.updates())
        self.assertEqual(frames, [])

    def test_a_malformed_token_is_refused_at_once_and_not_quoted(self) -> None:
        server, _ = self.http_server(200)
        with self.assertRaises(ValueError) as raised:
            Client(f"http://{server}", "secret\n").games()
        self.assertNotIn("secret", str(raised.exception))


if __name__ == "__main__":
    unittest.main()
