"""The only door to a node's web pages.

Hadoop has no passwords, and a DataNode lets any site read its answers. So the daemons listen on
loopback, and this proxy listens on the container's address. It lets a browser read Hadoop's pages,
and keeps every other site's pages out. It also makes links point at the ports that Compose
published, and passes requests for `worker2.localhost` on to that worker.
"""

import os
import re
import shutil
import socket
from contextlib import suppress
from email.message import Message
from http.client import HTTPException, HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PAGES = {9870: "HDFS", 8088: "YARN", 19888: "HISTORY", 9864: "DATANODE", 8042: "NODEMANAGER"}
PUBLISHED = {port: os.environ.get(f"MRLAB_PORT_{page}", str(port)) for port, page in PAGES.items()}

# Another site can point its own name at this machine, but it can own none of these.
OUR_NAME = r"(?:localhost|127\.0\.0\.1|(?:master|worker\d)(?:\.localhost)?)"
OUR_HOST = re.compile(rf"{OUR_NAME}(?::\d+)?")
OUR_ORIGIN = re.compile(rf"http://{OUR_NAME}:(?:{'|'.join(PUBLISHED.values())})")
INNER_ADDRESS = re.compile(
    rf"\b(master(?:\.localhost)?|worker\d\.localhost|[\d.]{{7,15}}):({'|'.join(map(str, PAGES))})\b"
)
PER_HOP = {"connection", "keep-alive", "expect"}
BLOCK = 1 << 20


def refusal(method: str, headers: Message) -> str:
    """Why the request may not pass; empty if it may."""
    if not OUR_HOST.fullmatch(headers.get("Host", "")):
        return "Open this page as localhost."
    origin, site = headers["Origin"], headers["Sec-Fetch-Site"]
    if method not in ("GET", "HEAD") and (origin or site):
        return "These pages only read. Use `mrlab hadoop fs` to change files."
    if origin:
        return "" if OUR_ORIGIN.fullmatch(origin) else "Other sites may not read this cluster."
    # A link from anywhere may open a page in a tab, where the linking site cannot read it.
    if site in ("cross-site", "same-site") and headers["Sec-Fetch-Dest"] != "document":
        return "Other sites may not embed this cluster."
    return ""


def publish_addresses(text: str) -> str:
    def outside(match: re.Match[str]) -> str:
        # Every browser knows `localhost`; not all know the names under it.
        host = "localhost" if match[1].startswith("master") else match[1]
        return f"{host}:{PUBLISHED[int(match[2])]}"

    return INNER_ADDRESS.sub(outside, text)


class Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def relay(self) -> None:
        self.close_connection = True
        if reason := refusal(self.command, self.headers):
            self.send_error(403, explain=reason)
            return
        port = self.connection.getsockname()[1]
        worker = re.match(r"worker\d", self.headers["Host"])
        is_elsewhere = worker and not socket.gethostname().startswith(worker[0])
        try:
            daemon = socket.create_connection((worker[0] if is_elsewhere else "127.0.0.1", port))
        except OSError:
            self.send_error(502, explain="That daemon is not running. Run `mrlab cluster status`.")
            return
        with daemon, suppress(OSError, HTTPException):
            self.pass_request(daemon)
            with HTTPResponse(daemon, method=self.command) as response:
                response.begin()
                self.pass_response(response)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = do_OPTIONS = relay

    def pass_request(self, daemon: socket.socket) -> None:
        dropped = PER_HOP | {"accept-encoding"}
        lines = [f"{k}: {v}" for k, v in self.headers.items() if k.lower() not in dropped]
        head = "\r\n".join([self.requestline, *lines, "Connection: close", "", ""])
        daemon.sendall(head.encode("latin-1"))

        def pass_body() -> None:
            with suppress(OSError, ValueError):
                while block := self.rfile.read1(BLOCK):
                    daemon.sendall(block)
                daemon.shutdown(socket.SHUT_RDWR)

        if self.command in ("PUT", "POST"):
            Thread(target=pass_body, daemon=True).start()

    def pass_response(self, response: HTTPResponse) -> None:
        # A file's own bytes come as application/octet-stream, and are never changed.
        is_page = response.headers.get_content_type() in ("text/html", "application/json")
        is_inside = self.headers["Host"].startswith("master:")
        rewrite = str if is_inside else publish_addresses
        dropped = PER_HOP | {"transfer-encoding", "access-control-allow-origin"}
        if is_page:
            dropped |= {"content-length"}

        self.send_response_only(response.status, response.reason)
        for name, value in response.getheaders():
            if name.lower() not in dropped:
                self.send_header(name, rewrite(value))
        if origin := self.headers["Origin"]:
            self.send_header("Access-Control-Allow-Origin", origin)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("Connection", "close")
        self.end_headers()
        if is_page:
            while line := response.readline(BLOCK):
                self.wfile.write(rewrite(line.decode("latin-1")).encode("latin-1"))
        else:
            shutil.copyfileobj(response, self.wfile, BLOCK)

    def finish(self) -> None:
        # Wakes the thread that waits for more of the request's body.
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)
        super().finish()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


def start() -> None:
    address = socket.gethostbyname(socket.gethostname())
    for port in PAGES:
        Thread(target=Server((address, port), Relay).serve_forever, daemon=True).start()
