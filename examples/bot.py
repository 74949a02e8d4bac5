"""Plays rock-paper-scissors against the server's own bot: python bot.py URL"""

import random
import sys

from parlor_client import Client

room = Client.guest(sys.argv[1], "Ada").create_room("rps", {"rounds": 5})
room.add_bot()
room.start()
print("Watch at", room.link, flush=True)
end = room.play(lambda update: random.choice(update["legal"]))
print("Scores:", *end["view"]["scores"])
