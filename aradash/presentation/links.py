"""The address at which a source can be read. It may come from a stranger's file."""

import re
from urllib.parse import quote

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#@\\]+([/?#].*)?", re.IGNORECASE)
_LONGEST = 4000
_KEPT_AS_THEY_ARE = "%/:?#[]@!$&'()*+,;="


def web_link(url: str) -> str:
    """In ASCII; or empty unless it is plain http or https, with no user name to disguise its host."""
    if len(url) > _LONGEST or not _WEB_ADDRESS.fullmatch(url):
        return ""
    link = quote(url, safe=_KEPT_AS_THEY_ARE, errors="replace")
    return link if len(link) <= _LONGEST else ""
