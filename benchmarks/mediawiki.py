"""Debian's MediaWiki on loopback, filled with Wikipedia articles.

    apt-get install --no-install-recommends mediawiki php-cli php-sqlite3
    python -m benchmarks.mediawiki ARTICLES WIKI

ARTICLES is a folder of text files, each with its title on the first line. WIKI is a new folder.
"""

import os
import secrets
import sqlite3
import subprocess
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.driver import free_port, wait_until_listening

PROGRAM = Path("/usr/share/mediawiki")
_SETTINGS = """
$wgServer = WebRequest::detectServer();
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
$wgHooks['InterwikiLoadPrefix'][] = function ( $prefix, &$row ) {
    if ( !in_array( $prefix, [ 'en', 'fr' ] ) ) { return true; }
    $row = [ 'iw_prefix' => $prefix, 'iw_url' => '/index.php/$1', 'iw_local' => 1 ];
    return false;
};
"""
_PAGE = (
    "<page><title>{}</title><ns>0</ns><revision><timestamp>2017-01-01T00:00:00Z</timestamp>"
    "<contributor><ip>127.0.0.1</ip></contributor><text>{}</text></revision></page>\n"
)


def read_articles(folder: Path) -> dict[str, str]:
    files = (file.read_text("utf-8").partition("\n") for file in sorted(folder.glob("*.txt")))
    return {title.strip(): text.strip() for title, _, text in files}


def install(wiki: Path, articles: Mapping[str, str], *, links: bool = False) -> None:
    """With `links` every page is parsed, which is slow, so that its links to other languages are known."""
    wiki.mkdir(parents=True)
    options = {"dbtype": "sqlite", "dbpath": wiki, "confpath": wiki, "lang": "ar", "scriptpath": ""}
    options |= {"extensions": "TextExtracts", "pass": secrets.token_hex()}
    _maintain(wiki, "install", *(f"--{name}={value}" for name, value in options.items()), "Wiki", "Admin")
    with (wiki / "LocalSettings.php").open("a") as settings:
        settings.write(_SETTINGS)
    dump = wiki / "dump.xml"
    pages = "".join(_PAGE.format(escape(title), escape(text)) for title, text in articles.items())
    dump.write_text(f'<mediawiki version="0.10">{pages}</mediawiki>', "utf-8")
    _maintain(wiki, "importDump", "--quiet", *([] if links else ["--no-updates"]), str(dump))
    _maintain(wiki, "rebuildtextindex")
    dump.unlink()
    # Without statistics SQLite repeats the search for every page, and one search takes many seconds.
    with closing(sqlite3.connect(wiki / "my_wiki.sqlite")) as database:
        database.execute("ANALYZE page")


def _environment(wiki: Path) -> dict[str, str]:
    return {**os.environ, "MW_CONFIG_FILE": str(wiki.resolve() / "LocalSettings.php")}


def _maintain(wiki: Path, script: str, *arguments: str) -> None:
    command = ["php", str(PROGRAM / "maintenance" / f"{script}.php"), *arguments]
    subprocess.run(command, env=_environment(wiki), check=True, stdout=subprocess.DEVNULL)


@contextmanager
def serve(wiki: Path) -> Iterator[str]:
    """Gives the API's address. The one wiki stands for all three languages."""
    port = free_port()
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", str(PROGRAM)]
    process = subprocess.Popen(command, env=_environment(wiki), stderr=subprocess.DEVNULL)
    try:
        wait_until_listening(process, port)
        yield f"http://127.0.0.1:{port}/api.php"
    finally:
        process.kill()
        process.wait()


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("wiki", type=Path)
    given = parser.parse_args()
    install(given.wiki.resolve(), read_articles(given.articles))
