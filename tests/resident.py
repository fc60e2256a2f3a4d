"""The `shirma` command in one process that stays, since starting Python takes ten times as long as making a table.

Each line of input is a command's words as JSON, and is answered by a line with its status and its output.
"""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout

from django.db import connections

from campaign.project.cli import main

if __name__ == "__main__":
    for line in sys.stdin:
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
            status = main(json.loads(line))
        connections.close_all()
        print(json.dumps([status, output.getvalue(), errors.getvalue()]), flush=True)
