"""The `shirma` command in one process that stays, since starting Python takes ten times as long as making a table.

Each line of input is a command's words as JSON, and the command's own output follows.
"""

import json
import sys

from django.db import connections

from campaign.project.cli import main

if __name__ == "__main__":
    for line in sys.stdin:
        if status := main(json.loads(line)):
            sys.exit(status)
        connections.close_all()
        sys.stdout.flush()
