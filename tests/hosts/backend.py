"""Git's own `http-backend` on loopback. It is reached as a proxy, so the guard stays in force."""

import os
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

ENV = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        env = ENV | {
            "GIT_PROJECT_ROOT": str(server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("git-protocol", "") if server.version == 2 else "",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": self.headers.get("content-type", ""),
        }
        settings = [part for setting in server.settings for part in ("-c", setting)]
        command = ["git", *settings, "http-backend"]
        output = subprocess.run(command, env=env, input=sent, capture_output=True).stdout
        head, _, body = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
        server.replies.append(body)
        self.send_response(int(headers.pop("Status", "200")[:3]))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serving(root, version=2, settings=()):
    """Serve the repositories under `root`. `replies` collects the bodies that were sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.root, server.version, server.settings, server.replies = root, version, settings, []
        server.proxy = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
