"""Serves a directory on a free loopback port, which it prints.

A file that has a neighbour named FILE.cut is announced whole and sent by half.
"""

import functools
import http.server
import pathlib
import sys


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        path = self.translate_path(self.path)
        if not pathlib.Path(path + ".cut").exists():
            super().do_GET()
            return
        content = pathlib.Path(path).read_bytes()
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2])


server = http.server.ThreadingHTTPServer(
    ("127.0.0.1", 0), functools.partial(Handler, directory=sys.argv[1])
)
print(server.server_port, flush=True)
server.serve_forever()
