import os
import subprocess
import sys
from pathlib import Path

from tests.running import wait_for

BOT = Path(__file__).parents[2] / "docs/bot.py"


def test_the_manuals_bot(server):
    gm = server.new_table()
    command, direct = [sys.executable, BOT, gm.add_player("Bot").link], os.environ | {"no_proxy": "*"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as bot:
        try:
            assert bot.stdout.readline() == "Listening.\n"
            for text in ("Hello", "!roll 2d6+1", "!roll 4d6 kh3"):
                gm.do("log.say", text=text)
            answers = lambda: [entry for entry in gm.log() if entry["result"]["by"] == "Bot"]  # noqa: E731
            wait_for(lambda: len(answers()) == 2)
        finally:
            bot.kill()
    rolled, refused = answers()
    assert rolled["result"]["formula"] == "2d6+1"
    assert "kh3" in refused["text"]
