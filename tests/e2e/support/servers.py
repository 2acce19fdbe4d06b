"""Loopback HTTP servers for tests: one that plays a script, and a stand-in for GROBID.

server.on("/paper.pdf", Reply(status=503), Reply(pdf))   # in turn; the last one repeats
lectern.read(server.url("/paper.pdf"))
assert server.paths == ["/paper.pdf", "/paper.pdf"]
"""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer

FULL_TEXT = "/api/processFulltextDocument"

TEI = b"""<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><titleStmt><title>A Title from the Stand-in</title></titleStmt></fileDesc>
<profileDesc><abstract><p>An abstract from the stand-in.</p></abstract></profileDesc></teiHeader>
<text><body>
<div><head n="1">Introduction</head><p>The stand-in opens with this paragraph.</p></div>
<div><head n="2">Method</head><p>It goes on with another.</p></div>
<div><head n="3">Conclusion</head><p>And here it ends.</p></div>
</body></text></TEI>"""


@dataclass
class Request:
    method: str
    path: str  # with the query; a whole URL when the server is asked as a proxy
    headers: Message
    body: bytes
    client_port: int

    def form(self):
        """The fields of a multipart body, as {name: [bytes, ...]}."""
        fields = {}
        boundary = f"\r\n--{self.headers.get_boundary()}".encode()
        for part in (b"\r\n" + self.body).split(boundary)[1:-1]:
            head, _, value = part.partition(b"\r\n\r\n")
            name = head.split(b' name="')[1].split(b'"')[0]
            fields.setdefault(name.decode(), []).append(value)
        return fields


@dataclass
class Reply:
    """`headers` may give a false Content-Length. After the body, `then` may be "close", or
    "stall" until the server stops. With `status=None`, nothing is sent before that
    but the pieces that `raw` makes, which may never end."""

    body: bytes | str = b""
    status: int | None = 200
    headers: dict = field(default_factory=dict)
    then: str | None = None
    raw: Callable[[], Iterable[bytes]] = tuple


STALL = Reply(status=None, then="stall")
HANG_UP = Reply(status=None, then="close")


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # the program may hang up on a reply
            super().handle()

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers, body, self.client_address[1])
        reply = self.server.reply_to(request)
        if reply.status is not None:
            self.send(reply)
        for piece in reply.raw():
            if self.server.stopped.is_set():
                break
            self.wfile.write(piece)
        if reply.then == "stall":
            self.server.stopped.wait()
        if reply.then:
            self.close_connection = True

    do_GET = do_POST = do_CONNECT = answer

    def send(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(body)} | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Serves until `stop`, or the end of a `with` block. Unknown paths get a 404."""

    request_queue_size = 64

    def __init__(self, tls=None, address=("127.0.0.1", 0)):
        super().__init__(address, Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"{address[0]}:{self.server_port}"
        self.origin = f"{'https' if tls else 'http'}://{self.host}"
        self.requests = []
        self.connections = 0
        self.scripts = {}
        self.lock = threading.Lock()
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_bind(self):
        """Unlike the base class, asks no resolver for the name of the address."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def process_request(self, *args):
        self.connections += 1
        super().process_request(*args)

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """After this, connections are refused."""
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def url(self, path):
        return self.origin + path

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def on(self, path, *replies):
        """Scripts a path and returns its URL. Each reply is a Reply, a body, or a function from
        the Request to either. They are used in turn, and the last one repeats."""
        self.scripts[path] = list(replies)
        return self.url(path)

    def reply_to(self, request):
        if self.stopped.is_set():
            return HANG_UP
        with self.lock:
            self.requests.append(request)
            script = self.scripts.get(request.path) or self.scripts.get(request.path.split("?")[0])
            script = script or [Reply(status=404)]
            reply = script.pop(0) if len(script) > 1 else script[0]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)


class Grobid(Server):
    """Answers the probes, and gives the same TEI for any PDF until `answer` says otherwise."""

    def __init__(self, **options):
        super().__init__(**options)
        self.on("/api/isalive", "true")
        self.on("/api/version", '{"version": "0.9.1", "revision": "stand-in"}')
        self.answer(TEI)

    def answer(self, *replies):
        self.on(FULL_TEXT, *replies)

    @property
    def uploads(self):
        return [request for request in self.requests if request.path == FULL_TEXT]
