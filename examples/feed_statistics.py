"""Counts games, from the feed of public events: see docs/feed.md.

python3 feed_statistics.py redis://statistics:PASSWORD@127.0.0.1:6379
PARLOR_OPERATOR_TOKEN=... python3 feed_statistics.py http://127.0.0.1:4000

It catches up, and then prints one line of JSON whenever the figures change.
"""

import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import redis

FEED = "parlor:feed"
START = "0-0"
PAGE = 500
COUNTED = {
    "room.started": "started",
    "room.finished": "finished",
    "room.seated": "seats_taken",
}


@dataclass
class Page:
    entries: list[dict[str, Any]]
    cursor: str
    more: bool
    gap: bool


class Unavailable(Exception):
    """The source cannot answer just now."""


Source = Callable[[str], Page]


def from_redis(url: str) -> Source:
    client = redis.Redis.from_url(url, decode_responses=True, socket_timeout=10)

    def read(cursor: str) -> Page:
        try:
            client.xread({FEED: cursor}, count=1, block=1000)
            # The range includes the cursor. If its entry is gone, later ones may be too.
            found: Any = client.xrange(FEED, min=cursor, count=PAGE)
        except redis.AuthenticationError:
            raise
        except (redis.ConnectionError, redis.TimeoutError) as error:
            raise Unavailable(error) from error
        new = [(place, fields) for place, fields in found if place != cursor]
        return Page(
            entries=[json.loads(fields["entry"]) for _, fields in new],
            cursor=new[-1][0] if new else cursor,
            more=len(found) == PAGE,
            gap=cursor != START and len(new) == len(found),
        )

    return read


def from_server(url: str, token: str) -> Source:
    def read(cursor: str) -> Page:
        request = urllib.request.Request(
            f"{url.rstrip('/')}/api/v1/feed?after={cursor}",
            headers={"Authorization": f"Bearer {token}"},
        )
        try:
            with urllib.request.urlopen(request, timeout=10) as response:
                body = json.load(response)
        except urllib.error.HTTPError as error:
            if error.code < 500:
                sys.exit(f"error: {error.read().decode()}")
            raise Unavailable(error) from error
        except (OSError, http.client.HTTPException) as error:
            raise Unavailable(error) from error
        if body["cursor"] == cursor:
            time.sleep(0.25)
        return Page(body["entries"], body["cursor"], body["more"], body["gap"])

    return read


def follow(read: Source) -> None:
    games: defaultdict[str, Counter[str]] = defaultdict(Counter)
    cursor, shown = START, None
    while True:
        try:
            page = read(cursor)
        except Unavailable as cause:
            print(f"waiting: {cause}", file=sys.stderr)
            time.sleep(1)
            continue
        if page.gap:
            print(f"entries after {cursor} may have been missed", file=sys.stderr)
        for entry in page.entries:
            figures = games[entry["game"]]
            figures["events"] += len(entry["events"])
            types = (event.get("type") for event in entry["events"])
            figures.update(COUNTED[kind] for kind in types if kind in COUNTED)
        cursor = page.cursor
        if not page.more and cursor != shown:
            print(json.dumps({"cursor": cursor, "games": games}), flush=True)
            shown = cursor


def main() -> None:
    match sys.argv[1:]:
        case [url] if url.startswith(("redis://", "rediss://")):
            follow(from_redis(url))
        case [url] if url.startswith(("http://", "https://")):
            follow(from_server(url, os.environ.get("PARLOR_OPERATOR_TOKEN", "")))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main()
    except redis.RedisError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        pass
