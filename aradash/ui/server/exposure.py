"""Whether other machines can reach this server, however it was started."""

import os
from ipaddress import ip_address

import streamlit as st
from streamlit import config

SHARE_VARIABLE = "ARADASH_SHARED"
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def server_is_shared() -> bool:
    """True unless the server is known to be private."""
    hosts = [config.get_option("server.address"), *(config.get_option("server.allowedHosts") or ["*"])]
    # Another ASGI server, such as uvicorn, listens wherever it was told to, whatever the options say.
    run_by_another_server = str(config._server_mode).startswith("asgi")
    return SHARE_VARIABLE in os.environ or run_by_another_server or not all(map(is_loopback, hosts))


def visit_is_shared() -> bool:
    """As `server_is_shared`, and also true behind a proxy."""
    return server_is_shared() or any(header in st.context.headers for header in _PROXY_HEADERS)
