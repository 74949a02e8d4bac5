#!/usr/bin/env python3
"""A stand-in for cloudflared's quick tunnel, which listens on loopback.

As the real one is documented to, it logs to stderr, keeps the public Host, sets
CF-Connecting-IP, and adds to X-Forwarded-For. It writes its process id and its port to
the file that TUNNEL_NOTE names.
"""

import os
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

NAME = "quiet-green-table.trycloudflare.com"


def pipe(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


def forward(client: socket.socket, port: int) -> None:
    """One request to a connection. The header X-Visitor stands for its address."""
    with client, socket.create_connection(("127.0.0.1", port)) as origin:
        reader = client.makefile("rb", buffering=0)
        request, headers = reader.readline(), {}
        while line := reader.readline().decode().strip():
            name, value = line.split(":", 1)
            headers[name.lower()] = value.strip()
        visitor = headers.pop("x-visitor", "192.0.2.1")
        hops = filter(None, [headers.get("x-forwarded-for"), visitor])
        headers |= {"host": NAME, "cf-connecting-ip": visitor}
        headers |= {"x-forwarded-for": ",".join(hops)}
        if "upgrade" not in headers:
            headers["connection"] = "close"
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        origin.sendall(request + f"{head}\r\n".encode())
        threading.Thread(target=pipe, args=(client, origin), daemon=True).start()
        pipe(origin, client)


def main() -> None:
    port = int(sys.argv[sys.argv.index("--url") + 1].rsplit(":", 1)[1])
    print("INF Terms: https://www.cloudflare.com/ apply", file=sys.stderr)
    if "TUNNEL_FAILS" in os.environ:
        sys.exit('ERR Post "https://api.trycloudflare.com": no such host')
    listener = socket.create_server(("127.0.0.1", 0))
    note = f"{os.getpid()} {listener.getsockname()[1]}"
    Path(os.environ["TUNNEL_NOTE"]).write_text(note)
    print(f"INF |  https://{NAME}   |", file=sys.stderr, flush=True)
    while True:
        client, _ = listener.accept()
        threading.Thread(target=forward, args=(client, port), daemon=True).start()


if __name__ == "__main__":
    main()
