"""Runs `lectern open`, and asks the reading room for pages in plain HTTP."""

import contextlib
import html
import http.client
import re
import subprocess
from urllib.parse import urlencode, urlsplit

from support.mcp import PATIENCE
from support.program import PROGRAM


@contextlib.contextmanager
def opened(lectern, *arguments):
    """Gives the address that is printed, which has the token."""
    with subprocess.Popen(
        [PROGRAM, "open", *arguments],
        env=lectern.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
            complaint = process.communicate(timeout=PATIENCE)[1]
        assert (process.returncode, complaint.count("\n")) == (0, 1), complaint


class Visitor:
    """Keeps a cookie, and names its origin in a POST, as a browser does."""

    def __init__(self, address):
        self.host = urlsplit(address).netloc
        self.headers = {}

    def ask(self, path, form=None, body=None, **headers):
        is_post = form is not None or body is not None
        usual = {"Origin": f"http://{self.host}"} if is_post else {}
        if form is not None:
            body = urlencode(form, doseq=True)
            usual["Content-Type"] = "application/x-www-form-urlencoded"
        headers = {name: value for name, value in (usual | self.headers | headers).items() if value}
        with contextlib.closing(http.client.HTTPConnection(self.host, timeout=PATIENCE)) as link:
            link.request("POST" if is_post else "GET", path, body, headers)
            response = link.getresponse()
            response.body = response.read()
        if cookie := response.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        return response

    def page(self, path, **fields):
        response = self.ask(f"{path}?{urlencode(fields)}" if fields else path)
        assert response.status == 200, response.body
        return response.body.decode()


def words_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def boxes_of(page):
    """(page, left, top, right, bottom) for each mark on the printed pages."""
    boxes = re.search('data-boxes="([^"]*)"', page)[1]
    return [tuple(map(float, box.split())) for box in boxes.split(",") if box]
