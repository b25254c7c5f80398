"""A server and a wiki on loopback, and a web that exists only as a stubbed resolver and transport."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from aradash.lookup import transport
from aradash.lookup.record import Failure, RequestError
from aradash.lookup.transport import Reply
from tests.matching.prose import prose

PUBLIC, OTHER_PUBLIC = "11.22.33.44", "11.22.33.45"
COPIED = prose("copied", 5)
ESSAY = f"{prose('own', 5)}. {COPIED}. {prose('more', 5)}."
ARTICLES = {
    "ar": {"النخلة": f"{prose('palm', 4)}. {COPIED}", "الجمل": prose("camel", 9)},
    "en": {"Date palm": "The date palm is grown for its fruit."},
    "fr": {"Dattier": "Le dattier est cultivé pour ses fruits."},
}
LINKS = {"النخلة": {"de": "Dattelpalme", "en": "Date palm", "fr": "Dattier"}}


@contextmanager
def serving(answer, tls=None):
    """`answer(handler)` gives a status, headers and a body, or writes the reply itself. Yields the port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(OSError):
                if reply := answer(self):
                    status, headers, body = reply
                    self.send_response(status)
                    for name, value in {"Content-Length": len(body), **headers}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(body)

        do_CONNECT = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_port
        server.shutdown()


def as_reply(answer, **headers):
    return 200, headers, json.dumps(answer).encode()


class MockWiki:
    """`trouble(number, query)` may give another reply. Language links come two at a time."""

    def __init__(self):
        self.asked, self.agents, self.trouble = [], set(), lambda number, query: None

    @property
    def searches(self):
        return [query["srsearch"] for query in self.asked if "srsearch" in query]

    def __call__(self, handler):
        url = urlsplit(handler.path)
        language, query = url.path.split("/")[1], dict(parse_qsl(url.query))
        self.asked.append(query)
        self.agents.add(handler.headers["User-Agent"])
        answer = self._search if "srsearch" in query else self._article
        return self.trouble(len(self.asked), query) or as_reply(answer(language, query))

    def _search(self, language, query):
        asked = query["srsearch"]
        parts = [asked.strip('"')] if '"' in asked else asked.split()
        titles = [title for title, text in ARTICLES[language].items() if all(each in text for each in parts)]
        return {"query": {"search": [{"title": title, "snippet": ""} for title in titles]}}

    def _article(self, language, query):
        title, first = query["titles"], int(query.get("llcontinue", 0))
        links = [{"lang": key, "title": value} for key, value in LINKS.get(title, {}).items()]
        page = {"title": title, "langlinks": links[first : first + 2]}
        if not first:
            page |= {"extract": ARTICLES[language][title], "fullurl": f"https://{language}.example/{title}"}
        more = {"continue": {"llcontinue": first + 2, "continue": "||"}} if links[first + 2 :] else {}
        return {"query": {"pages": [page]}, **more}


class StubbedWeb:
    """No socket is opened and no name is resolved."""

    def __init__(self, monkeypatch):
        self.names, self.pages = {"site.example": [PUBLIC]}, {}
        self.resolved, self.connected = [], []
        monkeypatch.setattr(transport, "resolve", self._resolve)
        monkeypatch.setattr(transport, "get", self._get)

    def _resolve(self, host):
        self.resolved.append(host)
        if host not in self.names:
            raise RequestError(Failure.UNKNOWN_HOST)
        return self.names[host]

    def _get(self, target, _deadline):
        self.connected.append((target.url.host, target.address))
        return self.pages.get(target.url.url, Reply(404))


def web_page(text, encoding="utf-8"):
    paragraphs = "".join(f"<p>{sentence}.</p>" for sentence in text.split(". "))
    html = (
        "<html><head><title>مقالة</title></head><body><nav><a href='/'>الرئيسية</a></nav>"
        f"<article>{paragraphs}</article><footer>جميع الحقوق محفوظة</footer></body></html>"
    )
    return Reply(200, {"content-type": "text/html"}, html.encode(encoding))
