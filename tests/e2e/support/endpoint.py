"""Runs `lectern serve --http`, and talks to it in plain HTTP."""

import contextlib
import http.client
import json
import signal
import subprocess
from urllib.parse import urlsplit

from support.mcp import PATIENCE
from support.program import PROGRAM

USUAL = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}


class Endpoint:
    """A server for a `with` block. It must stop cleanly, having printed nothing but its URL."""

    def __init__(self, lectern, address="0", *flags):
        command = [PROGRAM, "serve", "--http", address, *flags]
        self.process = subprocess.Popen(command, env=lectern.env, stderr=subprocess.PIPE, text=True)
        greeting = self.process.stderr.readline()
        assert greeting.startswith("lectern: serving MCP at "), greeting
        self.url = greeting.split()[-1]
        self.port = urlsplit(self.url).port
        self._host = "::1" if "[" in self.url else "127.0.0.1"
        self._open = contextlib.ExitStack()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with self.process, contextlib.ExitStack() as cleanup:
            cleanup.callback(self.process.kill)
            self._open.close()
            if not failure:
                self.stop()
            elif self.process.poll() is not None:
                print(self.process.stderr.read())  # a sanitizer's report may be the cause

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        status, complaint = self.process.wait(PATIENCE), self.process.stderr.read()
        assert (status, complaint) == (0, ""), complaint

    def connect(self):
        connection = http.client.HTTPConnection(self._host, self.port, timeout=PATIENCE)
        connection.connect()
        return self._open.enter_context(contextlib.closing(connection))

    def send(self, body=None, headers=None, method="POST", path="/mcp"):
        """Sends a request on a new connection, and returns that. A header of None is left out."""
        connection = self.connect()
        body = json.dumps(body).encode() if isinstance(body, dict | list) else body
        headers = {name: value for name, value in (USUAL | (headers or {})).items() if value}
        connection.request(method, path, body, headers)
        return connection

    def ask(self, *args, **options):
        """The response to such a request, with its whole body in `messages`."""
        with contextlib.closing(self.send(*args, **options)) as connection:
            response = connection.getresponse()
            response.messages = messages_of(response)
            return response


def messages_of(response):
    """All the messages that are still to come, whether as JSON or as events."""
    body = response.read()
    if response.headers["Content-Type"] == "text/event-stream":
        return [json.loads(line[5:]) for line in body.split(b"\n") if line.startswith(b"data:")]
    return [json.loads(body)] if body else []
