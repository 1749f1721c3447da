"""A page that stays open while other things happen, and is then sent as a browser would send it."""

from html.parser import HTMLParser


class Tab(HTMLParser):
    def __init__(self, client, address):
        super().__init__()
        self.client, self.address = client, address
        self._show(client.get(address, follow=True))

    def _show(self, response):
        self.response, self.fields, self._open = response, {}, None
        self.text = response.text
        self.feed(self.text)
        return self

    def send(self, changes=None):
        """Send the form, and stay on this page, as when the answer is still on its way."""
        return self.client.post(self.address, self.fields | (changes or {}), follow=True)

    def save(self, changes=None):
        return self._show(self.send(changes))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "option" and self._open:
            if "selected" in attrs or self._open not in self.fields:
                self.fields[self._open] = attrs.get("value", "")
        elif "disabled" in attrs or kind in ("submit", "file") or "__prefix__" in (name or ""):
            self._open = None
        elif tag in ("select", "textarea"):
            self._open = name
            self.fields.pop(name, None)
        elif tag == "input" and name and (kind != "checkbox" or "checked" in attrs):
            self.fields[name] = attrs.get("value", "on" if kind == "checkbox" else "")

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self.fields[self._open] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None
