"""Starts `argmine serve` on a free port of this machine, for the length of a test."""

import http.client
import json
import os
import pathlib
import re
import subprocess

PROGRAM = os.environ.get("ARGMINE_PROGRAM", "build/bin/argmine")


def example(name):
    return pathlib.Path("examples", name).read_text(encoding="utf-8")


class Server:
    def __init__(self, *flags):
        self.process = subprocess.Popen(
            [PROGRAM, "serve", "--port", "0", "--model", "lite", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.greeting = self.process.stdout.readline()
        self.port = int(re.search(r":(\d+)/", self.greeting)[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def connect(self):
        # It only ends a hang. Under a sanitizer, a long request takes minutes.
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=900)

    def ask(self, path, body=None, headers=None):
        """The status and the body. A dict is sent as JSON."""
        if isinstance(body, dict):
            body = json.dumps(body)
        if isinstance(body, str):
            body = body.encode()
        connection = self.connect()
        try:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def stop(self):
        """The exit status, and all that was printed after the greeting."""
        self.process.terminate()
        printed = self.process.communicate(timeout=120)[0]
        return self.process.returncode, printed
