"""Turns a subscription's frames back into whole updates. See docs/patches.md."""

import base64
import copy
from typing import Any, cast

from .wire import Update

NEW_ARRAY = -1
HEX_ARRAY = -2


class Patcher:
    def __init__(self) -> None:
        self._last: dict[str, Any] = {}
        self._lobby: dict[str, Any] = {}

    def take(self, frame: dict[str, Any]) -> Update:
        """The caller may change the result."""
        self._last = frame if frame["type"] == "update" else self._patched(frame)
        self._lobby = self._last.get("lobby", self._lobby)
        return cast(Update, copy.deepcopy(self._last))

    def _patched(self, patch: dict[str, Any]) -> dict[str, Any]:
        update = {"type": "update", "room": patch["room"], "seq": patch["seq"]}
        events = patch.get("events", [NEW_ARRAY])
        update["events"] = apply_change(self._last["events"], events)
        for name in ["status", "seat", "view", "legal", "timers"]:
            old = self._last.get(name, [])
            update[name] = apply_change(old, patch[name]) if name in patch else old
        if not update["timers"]:
            del update["timers"]
        if "lobby" in patch:
            members = apply_change(self._lobby["members"], patch.get("members", []))
            lobby = apply_change(self._lobby, patch["lobby"])
            update["lobby"] = lobby | {"members": members}
        if "chat" in patch:
            update["chat"] = patch["chat"]
        return update


def apply_change(old: Any, change: Any) -> Any:
    match change:
        case dict():
            return {key: apply_change(None, value) for key, value in change.items()}
        case [first, *items] if first == NEW_ARRAY:
            return [apply_change(None, item) for item in items]
        case [first, width, packed] if first == HEX_ARRAY:
            digits = base64.b64decode(packed).hex()
            return [digits[at : at + width] for at in range(0, len(digits), width)]
        case list() if isinstance(old, list):
            return _edit_array(old, change)
        case list():
            return _edit_object(old, change)
    return change


def _edit_array(old: list[Any], change: list[Any]) -> list[Any]:
    items, steps = list(old), iter(change)
    for step in steps:
        match step:
            case [length]:
                del items[length:]
            case [to, start, count]:
                items[to : to + count] = old[start : start + count]
            case index:
                before = items[index] if index < len(items) else None
                items[index : index + 1] = [apply_change(before, next(steps))]
    return items


def _edit_object(old: dict[str, Any], change: list[Any]) -> dict[str, Any]:
    fields, ranked, steps = dict(old), sorted(old), iter(change)

    def key_of(step: int | str) -> str:
        return ranked[step] if isinstance(step, int) else step

    for step in steps:
        if isinstance(step, list):
            for removed in step:
                del fields[key_of(removed)]
        else:
            fields[key_of(step)] = apply_change(old.get(key_of(step)), next(steps))
    return fields
