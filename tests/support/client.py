"""A small HTTP client with cookies and CSRF, for tests against a real server."""

import json
import urllib.error
import urllib.request
from dataclasses import dataclass
from email.message import Message
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urljoin

PASSWORD = "tombola-tuesday-7"


@dataclass
class Reply:
    status: int
    url: str
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class HttpClient:
    """One browser's cookies. It follows redirects, and can be used from several threads."""

    def __init__(self, base_url):
        self.base_url = base_url
        self.cookies = CookieJar()
        self.opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies))

    def cookie(self, name):
        return next((cookie.value for cookie in self.cookies if cookie.name == name), None)

    def get(self, path, headers=None):
        return self._send(path, None, headers or {})

    def post(self, path, data=None, headers=None):
        if not self.cookie("csrftoken"):
            self.get("/accounts/login/")
        body = data if isinstance(data, bytes) else urlencode(data or {}, doseq=True).encode()
        return self._send(path, body, {"X-CSRFToken": self.cookie("csrftoken"), **(headers or {})})

    def sign_up(self, username):
        fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        reply = self.post("/accounts/signup/", fields)
        assert "Log out" in reply.text
        return self

    def _send(self, path, body, headers):
        request = urllib.request.Request(urljoin(self.base_url, path), body, headers)
        try:
            response = self.opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return Reply(response.status, response.url, response.headers, response.read())
