import shutil
from concurrent.futures import CancelledError

import pytest

from aradash.cli import main
from aradash.i18n import LANGUAGES, Translator
from aradash.lookup import download, encyclopedia
from aradash.lookup.download import DownloadError, DownloadProblem
from aradash.store import Added, Library
from aradash.text import no_progress
from tests.lookup.publisher import address, publisher

TITLES = ["النيل", "دجلة", "الفرات"]


@pytest.fixture
def server(monkeypatch):
    articles = [(title, f"{title} نهر يجري في أرض العرب") for title in TITLES]
    with publisher(articles[:2], articles[2:]) as server:
        monkeypatch.setenv(encyclopedia.MIRROR_VARIABLE, server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "RETRY_SECONDS", (0, 0))
        yield server


def install(progress=no_progress):
    return encyclopedia.install(Library(), "ويكي", progress)


def failure():
    with pytest.raises(DownloadError) as caught:
        install()
    for language in LANGUAGES:
        assert Translator(language)(f"download_problem.{caught.value.problem}", **caught.value.values)
    return caught.value.problem


def fetched(server):
    """Each request for a part's bytes: the part's number and the range."""
    return [(int(path[11:16]), wanted) for path, wanted in server.requests if path.startswith("/cdn/")]


def test_every_article_is_saved_with_its_address_and_no_download_is_left(server):
    shares = []
    assert install(shares.append) == ("ويكي", Added(3, 0, 0))
    assert [(d.name, d.url) for d in Library().open("ويكي").documents()] == [(t, address(t)) for t in TITLES]
    assert shares == sorted(shares) and shares[-1] == 1
    assert encyclopedia.installation(Library()).is_whole and not list(Library().folder.glob("downloads/*"))


@pytest.mark.parametrize(
    ("faults", "ranges"),
    [
        (["break", 503, "break"], [None, "bytes=500-", "bytes=500-", "bytes=1000-"]),
        (["break", "no ranges"], [None, "bytes=500-"]),
    ],
)
def test_a_broken_connection_goes_on_where_it_stopped(server, faults, ranges):
    server.faults += faults
    assert install()[1].added == 3
    assert fetched(server) == [*((0, each) for each in ranges), (1, None)]


def test_after_a_cancel_only_the_rest_is_fetched_even_under_a_new_name(server):
    def cancel(done):
        if done > 0.5:
            raise CancelledError

    server.faults += [None, "break"]
    with pytest.raises(CancelledError):
        install(cancel)
    assert encyclopedia.installation(Library()) == ("ويكي", 1, 2)
    Library().rename("ويكي", "موسوعة")
    assert install() == ("موسوعة", Added(1, 0, 0))
    assert fetched(server) == [(0, None), (1, None), (1, "bytes=500-")]
    Library().remove("موسوعة")
    assert install() == ("ويكي", Added(3, 0, 0))


@pytest.mark.parametrize(
    ("faults", "problem"),
    [
        (["corrupt"], DownloadProblem.CORRUPT),
        ([404], DownloadProblem.REFUSED),
        ([503] * 3, DownloadProblem.UNREACHABLE),
    ],
)
def test_a_failure_is_named_and_the_next_attempt_succeeds(server, faults, problem):
    server.faults += faults
    assert (failure(), Library().collections()) == (problem, [])
    assert install()[1].added == 3


@pytest.mark.parametrize(
    "change", [lambda _: b"<html>", lambda _: b"[]", lambda data: data.replace(b"train-00001", b"../x")]
)
def test_a_listing_that_is_not_whole_is_refused(server, change):
    server.listing = change(server.listing)
    assert (failure(), fetched(server)) == (DownloadProblem.UNEXPECTED, [])


def test_the_room_is_checked_first(server, monkeypatch):
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=100))
    assert (failure(), fetched(server)) == (DownloadProblem.NO_ROOM, [])


def test_the_command_sends_nothing_unless_told_and_takes_a_file(server, tmp_path, capsys):
    name, data = next(iter(server.parts.items()))
    (tmp_path / name).write_bytes(data)
    assert main(["collection", "wikipedia"]) == 0 and "1.3 GB" in capsys.readouterr().out
    assert main(["collection", "wikipedia", str(tmp_path)]) == 0 and "1 of its 2" in capsys.readouterr().err
    assert main(["collection", "wikipedia", __file__]) == 1
    assert server.requests == [] and (tmp_path / name).exists()
    assert main(["collection", "wikipedia", "--download"]) == 0
    assert fetched(server) == [(1, None)] and Library().open("Arabic Wikipedia").size == 3
