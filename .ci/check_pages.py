"""Starts the installed table on loopback, and fetches a file of each kind that its pages need."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

command = [sys.executable, "-m", "pigtable", "play", "--camera", "none", "--web", "127.0.0.1:0", "--json"]
with subprocess.Popen(command, stdout=subprocess.PIPE) as table:
    try:
        address = urlsplit(json.loads(table.stdout.readline())["url"]).netloc
        for path in (
            "/",
            "/web/host/page.js",
            "/art/animals/pig.svg",
            "/fonts/Nunito-Bold.ttf",
            "/words.json",
        ):
            connection = HTTPConnection(address, timeout=60)
            connection.request("GET", path)
            assert connection.getresponse().status == 200, path
    finally:
        table.terminate()
