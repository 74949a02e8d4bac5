import copy
import json
import unittest
from pathlib import Path

from parlor_client.patches import apply_change

CASES = Path(__file__).parents[3] / "tests/fixtures/changes.json"


class Changes(unittest.TestCase):
    def test_each_kind_gives_the_new_value_and_leaves_the_old(self) -> None:
        for old, change, expected in json.loads(CASES.read_bytes()):
            before = copy.deepcopy(old)
            self.assertEqual(apply_change(old, change), expected)
            self.assertEqual(old, before)
