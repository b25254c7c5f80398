import asyncio
import weakref

import pytest
from streamlit import config, net_util
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue
from streamlit.testing.v1.util import patch_config_options

from aradash.text import Document
from aradash.ui.server.exposure import SHARE_VARIABLE, server_is_shared
from aradash.ui.server.hosting import Doorkeeper, keep_replies, quotas
from aradash.ui.server.visitors import Visitor, Visitors
from aradash.ui.state import Shelf

PRIVATE = {"server.address": "127.0.0.1", "server.allowedHosts": ["localhost", "127.0.0.1"]}


@pytest.mark.parametrize(
    ("options", "shared"),
    [
        ({}, False),
        ({"server.address": "localhost"}, False),
        ({"server.address": "::1"}, False),
        ({"server.address": "0.0.0.0"}, True),
        ({"server.address": "192.0.2.7"}, True),
        ({"server.address": None}, True),
        ({"server.allowedHosts": []}, True),
        ({"server.allowedHosts": ["class.example"]}, True),
    ],
)
def test_the_options_tell_whether_others_can_reach_the_server(options, shared):
    with patch_config_options(PRIVATE | options):
        assert server_is_shared() is shared


def test_the_share_flag_and_other_servers_count_as_shared(monkeypatch):
    with patch_config_options(PRIVATE), monkeypatch.context() as patch:
        patch.setenv(SHARE_VARIABLE, "1")
        assert server_is_shared()
    with patch_config_options(PRIVATE), monkeypatch.context() as patch:
        patch.setattr(config, "_server_mode", "asgi-server")
        assert server_is_shared()


@pytest.mark.parametrize(
    ("origin", "admitted"), [("http://127.0.0.1:8501", True), ("http://other.example", False)]
)
def test_a_foreign_origin_is_refused_without_asking_for_the_public_address(monkeypatch, origin, admitted):
    from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

    asked, reached, sent = [], [], []
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: asked.append(True))

    async def streamlit(scope, receive, send):
        reached.append(_is_origin_allowed(origin, "127.0.0.1:8501"))

    async def send(message):
        sent.append(message["type"])

    scope = {"type": "websocket", "headers": [(b"origin", origin.encode()), (b"host", b"127.0.0.1:8501")]}
    asyncio.run(Doorkeeper(streamlit)(scope, None, send))
    assert (asked, reached, sent) == (([], [True], []) if admitted else ([], [], ["websocket.close"]))


def test_texts_outlast_an_hour_away_and_are_then_given_back():
    now = [0.0]
    visitors = Visitors(clock=lambda: now[0])
    for token in ("leaves", "stays"):
        visitors.arrive(token)
        visitors[token].workspace.add(Shelf.TEXTS, [Document(token, "نص")])
    document = weakref.ref(visitors["leaves"].workspace.texts[0])
    visitors["leaves"].workspace.job("review", 1, lambda _: 1).wait()
    visitors.leave("leaves")

    now[0] = 65 * 60
    visitors.sweep()
    assert document() and not visitors["leaves"].workspace.jobs
    now[0] = 95 * 60
    visitors.sweep()
    assert document() is None
    assert [each.workspace.texts[0].name for each in visitors.everyone()] == ["stays"]


def test_one_visitor_cannot_fill_the_server():
    greedy = Visitor()
    largest = quotas.SHARED_LIMITS.file_bytes
    assert [quotas.reserve(greedy, largest) for _ in range(3)] == [True, True, False]
    assert quotas.reserve(Visitor(), largest)
    assert quotas.may_keep(greedy.workspace, quotas.VISITOR_CHARACTERS)
    assert not quotas.may_keep(greedy.workspace, quotas.VISITOR_CHARACTERS + 1)


def test_a_busy_server_does_not_drop_its_reply_to_an_upload():
    keep_replies()
    queue, reply = ForwardMsgQueue(), ForwardMsg(file_urls_response={"response_id": "1"})
    queue.enqueue(reply)
    queue.clear(retain_lifecycle_msgs=True)
    assert queue.flush() == [reply]
