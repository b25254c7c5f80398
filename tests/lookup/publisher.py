"""A server on loopback with the layout of Wikipedia's Parquet files, and the faults of a real one."""

import io
import json
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq

REVISION = "b04c8d1ceb2f5cd4588862100d08de323dccfbaa"
LISTING = f"/api/datasets/wikimedia/wikipedia/tree/{REVISION}/20231101.ar"
FILES = f"/datasets/wikimedia/wikipedia/resolve/{REVISION}/20231101.ar/"


def address(title):
    return f"https://ar.wikipedia.org/wiki/{quote(title)}"


def parquet(articles):
    rows = [{"id": "1", "url": address(title), "title": title, "text": text} for title, text in articles]
    pq.write_table(pa.Table.from_pylist(rows), buffer := io.BytesIO())
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.rpartition("/")[2]
        server.requests.append((self.path, self.headers["Range"]))
        if self.path == LISTING:
            return self.answer(200, server.listing)
        if self.path.startswith(FILES):
            return self.answer(302, b"", Location=f"/cdn/{name}")
        fault = server.faults.pop(0) if server.faults else None
        if isinstance(fault, int):
            return self.answer(fault, b"")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if fault != "no ranges" else 0
        body = server.parts[name][start:]
        return self.answer(206 if start else 200, body[::-1] if fault == "corrupt" else body, fault)

    def answer(self, status, body, fault=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:500])
        if fault == "stall":
            self.server.go_on.wait(60)
        if fault != "break":
            self.wfile.write(body[500:])

    def log_message(self, *_):
        pass


@contextmanager
def publisher(*parts):
    """Each part is a list of titles and texts. `faults` are spent on the files' requests, in turn."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.parts = {f"train-{n:05}-of-{len(parts):05}.parquet": parquet(p) for n, p in enumerate(parts)}
        entries = [
            {"type": "file", "path": f"20231101.ar/{name}", "size": len(data)}
            | {"lfs": {"oid": sha256(data).hexdigest(), "size": len(data)}}
            for name, data in server.parts.items()
        ]
        server.listing, server.requests, server.faults = json.dumps(entries).encode(), [], []
        server.url, server.go_on = f"http://127.0.0.1:{server.server_port}", Event()
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.go_on.set()
        server.shutdown()
