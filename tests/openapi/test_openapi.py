"""Holds the OpenAPI document against a real server, and the Python client's types against it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import typing
import unittest
from base64 import b64encode
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("PARLOR_BIN", str(ROOT / "target/debug/parlor"))
OPERATOR = "the-operators-own-token"
ADMIN = "the-admins-own-token"
API = "/api/v1"


def closed(schema: Any) -> Any:
    """The document allows for later fields. Today's server must send no others."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(part) for key, part in schema.items()} | shut


class OpenApi(unittest.TestCase):
    def setUp(self) -> None:
        data = self.enterContext(tempfile.TemporaryDirectory())
        flags = ["--dev", "--no-rate-limits", "--operator-token", OPERATOR]
        flags += ["--admin-token", ADMIN]
        command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--data", data, *flags]
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(server.kill)
        assert server.stdout
        self.address = server.stdout.readline().split("//")[1].strip()
        self.document = json.loads(self.send("get", f"{API}/openapi.json")[2])
        self.components = closed(self.document["components"])
        self.operations = {
            (method, path): operation
            for path, methods in self.document["paths"].items()
            for method, operation in methods.items()
        }
        self.succeeded: set[tuple[str, str]] = set()

    def send(
        self, method: str, path: str, token: str = "", body: object = None
    ) -> tuple[int, str, str]:
        connection = HTTPConnection(self.address, timeout=30)
        self.addCleanup(connection.close)
        text = None if body is None else json.dumps(body)
        headers = {
            "Authorization": f"Bearer {token}",
            "Origin": f"http://{self.address}",
        }
        connection.request(method.upper(), path, text, headers)
        answer = connection.getresponse()
        media_type = answer.headers.get_content_type()
        return answer.status, media_type, answer.read().decode(errors="replace")

    def check(self, value: object, schema: Any) -> None:
        Draft202012Validator(
            {"allOf": [schema], "components": self.components}
        ).validate(value)

    def call(
        self,
        id: str,
        token: str = "",
        body: object = None,
        status: int = 200,
        **values: object,
    ) -> Any:
        """Makes the request that the document describes, and checks the answer by it."""
        [(method, path)] = [
            key for key, it in self.operations.items() if it["operationId"] == id
        ]
        operation = self.operations[method, path]
        places = {each["name"]: each["in"] for each in operation["parameters"]}
        query = urlencode(
            {name: value for name, value in values.items() if places[name] == "query"}
        )
        if status == 200 and body is not None:
            self.check(
                body, operation["requestBody"]["content"]["application/json"]["schema"]
            )
        got, media_type, text = self.send(
            method, f"{path.format(**values)}?{query}", token, body
        )
        self.assertEqual(got, status, f"{id}: {text}")
        response = operation["responses"]["200" if got == 200 else f"{got // 100}XX"]
        answer = json.loads(text) if media_type == "application/json" else text
        self.check(answer, response["content"][media_type]["schema"])
        if got == 200:
            self.succeeded.add((method, path))
        return answer

    def test_the_document_is_valid_and_the_manual_has_its_routes(self) -> None:
        validate(self.document)
        manual = (ROOT / "docs/protocol.md").read_text()
        for _, path in self.operations:
            word = re.sub(r"/\{\w+\}", "", path).rsplit("/", 1)[1]
            self.assertRegex(manual, rf"/{word}\b")

    def test_the_router_has_these_methods_and_tokens_and_no_others(self) -> None:
        for path in self.document["paths"]:
            for method in ["get", "post", "put", "patch", "delete"]:
                with self.subTest(method=method, path=path):
                    status, _, text = self.send(method, re.sub(r"\{\w+\}", "x", path))
                    operation = self.operations.get((method, path))
                    self.assertEqual(status == 405, operation is None)
                    if operation:
                        self.assertNotIn('"no_such_route"', text)
                        ways = operation["security"]
                        self.assertEqual(status == 401, bool(ways) and all(ways))
        self.assertIn('"no_such_route"', self.send("get", f"{API}/nothing")[2])

    def test_real_answers_fit_their_schemas(self) -> None:
        call = self.call
        for id in ["health", "readiness", "metrics", "openapi", "server", "games"]:
            call(id)
        ann, bob, cy = (
            call("createGuest", body={"name": name})["token"]
            for name in ["Ann", "Bob", "Cy"]
        )
        account = {"username": "ann", "password": "a long password"}
        call("createAccount", ann, account)
        call("logOut", call("logIn", body=account)["token"])
        call("me", ann)
        call("rename", ann, {"name": "Anna"})
        change = {"current": account["password"], "password": "another password"}
        call("changePassword", ann, change)
        call("signUp", body=account | {"name": "Eve", "username": "eve"})
        call("addDevice", body={"code": call("deviceCode", bob)["code"]})
        call("remember", ann)
        call("recall")
        call("qr", ann, {"text": "Hello"})
        call("match", cy, {"game": "habitat"})

        made = call(
            "createRoom", ann, {"game": "rps", "options": {"rounds": 1}, "listed": True}
        )
        room, entry = made["id"], {"invite": made["invite"]}
        call("preview", "", entry, room=room)
        call("join", bob, entry, room=room)
        call("watch", cy, entry, room=room)
        call("findCode", body={"code": call("room", ann, room=room)["lobby"]["code"]})
        call("start", bob, status=403, room=room)
        call("start", ann, room=room)
        self.assertTrue(call("listedRooms")["rooms"] and call("myRooms", ann)["rooms"])
        call("say", ann, {"text": "Hello"}, room=room)
        call("chat", bob, room=room)
        for token, choice in [(ann, 0), (bob, 1)]:
            now = call("room", token, room=room)
            action = {"id": "first", "action": now["legal"][choice], "seen": now["seq"]}
            call("act", token, action, room=room)
        call("act", bob, action | {"id": "late"}, status=409, room=room)
        call("room", bob, room=room, at=2)
        for record in call("events", bob, room=room, after=0)["records"]:
            for event in record["events"]:
                if event["type"].startswith("room."):
                    self.check(event, {"$ref": "#/components/schemas/RoomEvent"})
        call("secrets", ann, room=room, after=1)
        self.assertTrue(call("myGames", ann)["games"])
        call(
            "fork", ann, {"at": call("forks", ann, room=room)["spans"][0][0]}, room=room
        )
        call("playAgain", ann, room=room)
        call("room", ann, room=room)

        made = call("createRoom", ann, {"game": "holdem"})
        room, entry = made["id"], {"invite": made["invite"]}
        call("join", bob, entry, room=room)
        call("watch", cy, entry, room=room)
        call("addBot", ann, {"kind": "random"}, room=room)
        call("move", bob, {"seat": 5}, room=room)
        call("nameCoHost", ann, {"player": 1, "co_host": True}, room=room)
        call("stand", cy, room=room)
        call("wait", cy, {"waiting": False}, room=room)
        call("start", ann, room=room)
        screen = call("createGuest", body={"name": "Screen"})["token"]
        call("show", screen, entry, room=room)
        call("suggest", ann, {}, room=room)
        call("copy", ann, {"at": 2}, room=room)
        call("skipTimer", ann, room=room)
        old, new = (call("room", it, room=room)["lobby"]["you"] for it in [bob, cy])
        call("claim", cy, {"player": old}, room=room)
        call("lock", ann, {"locked": True}, room=room)
        call("renew", ann, room=room)
        call("room", ann, room=room)
        call("decline", ann, {"player": new}, room=room)
        call("handOver", ann, {"from": old, "to": new}, room=room)
        call("remove", ann, {"player": new}, room=room)
        call("leave", cy, room=room)
        call("report", ann, room=room, name="ledger.csv")
        call("end", ann, room=room)
        call("leaderboard", game="fourplay")
        self.assertTrue(call("feed", OPERATOR)["entries"])
        self.check_club(ann, bob)

        call("closeRoom", ADMIN, room=call("openRooms", ADMIN)["rooms"][0]["id"])
        self.assertTrue(call("users", ADMIN, after="")["users"])
        leaver = call("createGuest", body={"name": "Di"})["token"]
        call("createAccount", leaver, account | {"username": "di"})
        call("setRole", ADMIN, {"admin": True}, user="@di")
        call("claimAdmin", leaver, {"code": ""})
        for id in ["ban", "unban", "resetPassword", "erase"]:
            call(id, ADMIN, user="@di")
        rules = b64encode((ROOT / "tests/scripts/coins.js").read_bytes()).decode()
        call("uploadGame", ADMIN, {"files": {"coins.js": rules}})
        self.assertTrue(call("uploadedGames", ADMIN)["games"])
        call("removeGame", ADMIN, game="coins")
        call("setRegistration", ADMIN, {"code": None})
        call("scheduleBackups", ADMIN, {"every_hours": None, "keep": 3})
        call("downloadBackup", ADMIN, name=call("backUp", ADMIN)["name"])
        for id in ["backups", "adminStatus", "adminLog"]:
            call(id, ADMIN)

        call("connect", status=400)
        call("feed", ann, status=401)
        call("teamReplay", status=404, game="fourplay", room="nothing")
        call("createRoom", ann, {"game": 7}, status=400)
        call("createGuest", body={"name": "x" * 70_000}, status=413)
        call("createGuest", body={"name": ""}, status=422)
        # A team's replay needs a day to pass, and `connect` is a WebSocket.
        untried = {
            self.operations[key]["operationId"]
            for key in self.operations.keys() - self.succeeded
        }
        self.assertEqual(untried, {"teamReplay", "connect"})

        self.check_frames(ann, room)

    def check_club(self, ann: str, bob: str) -> None:
        call = self.call
        made = call("createClub", ann, {"name": "Fridays"})
        club, entry = made["id"], {"invite": made["invite"]}
        call("previewClub", "", entry, club=club)
        call("joinClub", bob, entry, club=club)
        call("changeClub", ann, {"type": "start_season", "name": "Spring"}, club=club)
        game = {"game": "holdem", "options": {"pause_seconds": 600}}
        call("saveClubSettings", ann, game | {"name": "Usual"}, club=club)
        call("saveMySettings", ann, game)
        self.assertTrue(call("mySettings", ann)["saved"])
        self.assertTrue(call("myClubs", bob)["clubs"])

        room = call("createRoom", ann, game | {"club": club})["id"]
        [running] = call("club", bob, club=club)["rooms"]
        call("join", bob, {"invite": running["invite"]}, room=room)
        call("start", ann, room=room)
        token = [ann, bob][call("room", ann, room=room)["view"]["turn"]]
        call("act", token, {"id": "1", "action": {"type": "fold"}}, room=room)
        call("end", ann, room=room)

        [balances] = call("clubBooks", bob, club=club, season=2)["balances"]
        payment = balances["transfers"][0] | {"unit": balances["unit"], "seen": 0}
        call("markPaid", bob, payment, club=club)
        call("undoPayment", ann, {"number": 1}, club=club)
        self.assertTrue(call("clubBooks", bob, club=club)["payments"])
        self.assertTrue(call("clubNights", bob, club=club)["nights"])
        call("clubReport", bob, club=club, name="standings.csv")
        call("deleteClub", ann, club=club)

    def check_frames(self, token: str, room: str) -> None:
        with connect(f"ws://{self.address}{API}/connect", proxy=None) as socket:
            socket.send(json.dumps({"type": "hello", "token": token}))
            socket.send(json.dumps({"type": "subscribe", "room": "nothing"}))
            socket.send(json.dumps({"type": "subscribe", "room": room, "after": 0}))
            socket.send(json.dumps({"type": "ping"}))
            awaited = {"error", "update", "pong"}
            while awaited:
                frame = json.loads(socket.recv(30))
                name = "Update" if frame["type"] == "update" else "Notice"
                self.check(frame, {"$ref": f"#/components/schemas/{name}"})
                awaited.discard(frame["type"])

    def test_the_python_client_has_the_same_fields(self) -> None:
        sys.path.append(str(ROOT / "clients/python/src"))
        from parlor_client import wire

        shapes = {
            name: it for name, it in vars(wire).items() if typing.is_typeddict(it)
        }
        self.assertIn("Update", shapes)
        for name, shape in shapes.items():
            schema = self.components["schemas"][name]
            self.assertEqual(
                set(shape.__annotations__), set(schema["properties"]), name
            )
            self.assertEqual(shape.__required_keys__, set(schema["required"]), name)


if __name__ == "__main__":
    unittest.main()
