"""Garbled headers and bodies, which only a real server passes on as they are."""

import pytest

from tests.support.client import HttpClient

MULTIPART = "multipart/form-data; boundary=b"
FILE_PART = b"--b\r\nContent-Disposition: form-data; name=file; filename*=%b\r\n\r\nx\r\n--b--"


@pytest.mark.parametrize("parameter", ["charset=utf-7", "charset=hex", "charset*=hex''%41"])
def test_a_request_cannot_choose_how_its_text_is_decoded(server, parameter):
    # In UTF-7 this is a lone surrogate, which no database or page can hold.
    headers = {"Content-Type": f"text/plain; {parameter}"}
    assert 'value="+2AA-"' in HttpClient(server.url).get("/play/?code=%2B2AA-", headers).text


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("application/json", b'{"text": [1]}'),
        ("application/x-www-form-urlencoded", b"\xff\xfe=\x00&" * 5_000),
        ("multipart/form-data", b"no boundary"),
        (MULTIPART, b"--b\r\nContent-Disposition: form-data; name="),
        (MULTIPART, FILE_PART % b"hex''%41"),
        (MULTIPART, FILE_PART % b"utf-7''%2B2AA-.txt"),
    ],
    ids=["json", "bytes", "no boundary", "cut short", "no codec", "surrogate"],
)
def test_a_garbled_body_is_no_crash(server, content_type, body):
    reply = HttpClient(server.url).post("/lists/reading/", body, {"Content-Type": content_type})
    assert reply.status in (200, 400)


@pytest.mark.parametrize("header", ["Accept", "Cookie", "Origin", "Referer", "X-Forwarded-For"])
def test_a_garbled_header_is_no_crash(server, header):
    client = HttpClient(server.url)
    fields = {"username": header, "password": "wrong"}
    assert client.post("/accounts/login/", fields, {header: "http://[\xff;=" * 40}).status < 500
