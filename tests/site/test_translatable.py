"""The running site in a pseudo-language. `test_marking.py` covers what no request here reaches."""

import re
from html.parser import HTMLParser

import pytest
from django.core import mail
from django.urls import reverse
from django.utils import translation

from games.printing.jobs import Kind, PrintJob
from games.printing.options import Accent, PrintOptions
from games.rules.cards import BALL_GAMES, Game, Grid
from games.rules.patterns import pattern_for
from tests.support import pseudo_language
from tests.support.every_row import hostile, undone
from tests.support.printing import PRINTED_GAMES, lay_out, page_texts, pdf_of, printed_set
from tests.support.pseudo_language import disguised
from tests.support.roles import client_for, insider
from tests.support.routes import routes

_SHOWN_ATTRIBUTES = {"alt", "aria-label", "aria-valuetext", "placeholder", "title", "label"}
_READ_BY_MACHINE = re.compile("style|c?[xy]|width|height|min|max|step|aria-value(now|min|max)")
# A number alone, in a field or for a script, that was written as for a reader.
_LOCALISED = re.compile(r'\s(?:value|data-[\w-]+)="-?\d+[,\xa0]\d+"')
# Streams never end. The admin's pages for users, history and deleting are in Django's own words.
_LEFT_OUT = re.compile("events|admin:(auth_|games_user_(add|change$)|.*_delete|.*_history)")
_NOT_PROSE = re.compile(
    "|".join(
        [
            # What the users of `rows` typed, whole or cut short.
            r"=\w+'(\"(></script>(<xss>\{*)?)?)?",
            r"\b(stranger|admin|newcomer|script|xss|pat)\b",
            # Codes, addresses and file types.
            r"\b[A-Z0-9]{2,}\b|\S*[/@]\S*|\b\w+(-\w+)+\b",
            r"\b(Bingosite|HiLow)\b",
            # Stored keys that the admin shows: digests, a language and a period.
            r"\b\w{24,}\b|^en$|, all: ",
            # Gaps in Django's own Russian.
            r"^(Search|True|False|Norwegian|Norwegian Bokmal)$|.*ManagementForm.*",
            # A field's key, in the answer to a move that no page would send.
            r"\* \w+\n",
        ]
    )
)


class Shown(HTMLParser):
    """What a page shows or says, less whatever it marks as code or as another language."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.styles, self._skipping = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        is_foreign = tag != "html" and "lang" in attrs
        if tag in ("script", "style", "code", "textarea") or is_foreign or tag in self._skipping:
            self._skipping.append(tag)
        if not self._skipping:
            self.texts += [attrs[name] or "" for name in attrs.keys() & _SHOWN_ATTRIBUTES]
        self.styles += [attrs[name] or "" for name in attrs if _READ_BY_MACHINE.fullmatch(name)]

    def handle_endtag(self, tag):
        if self._skipping[-1:] == [tag]:
            self._skipping.pop()

    def handle_data(self, data):
        if not self._skipping:
            self.texts.append(data)


def english_in(*texts):
    return {" ".join(t.split()) for t in texts if re.search("[a-z]{2}", _NOT_PROSE.sub("", t))}


@pytest.fixture
def pseudo(pseudo_catalogues):
    with pseudo_language.spoken_from(pseudo_catalogues):
        yield


def answers(rows, role):
    """Each route's page, its answer to a right form, and its answer to an empty one."""
    for name, route in routes(rows).items():
        if _LEFT_OUT.search(name) or (name.startswith("admin:") and role != "insider"):
            continue
        who, path = insider(name) if role == "insider" else role, route.path(name)
        for fields in (None, route.fields, {"none": ""}) if route.post else (None,):
            with undone():
                client = client_for(who, rows)
                if fields is None:
                    yield name, client.get(path, route.query, follow=True)
                else:
                    yield name, client.post(path, fields, follow=True)


def unmarked(named_responses):
    found = {}
    for name, response in named_responses:
        if response.get("Content-Type", "").startswith("text/html"):
            page = Shown(response.text)
            commas = {style for style in page.styles if re.search(r"\d,\d", style)}
            commas |= set(_LOCALISED.findall(response.text))
            found |= dict.fromkeys(english_in(*page.texts) | commas, name)
        elif response.streaming:
            response.getvalue()  # Which closes its file.
        elif response.status_code >= 400:
            found |= dict.fromkeys(english_in(response.text), name)
    return [f"{name}: {text}" for text, name in found.items()]


def test_an_unmarked_sentence_would_be_found():
    page = Shown(f'<p title="Close">{disguised("Marked")} <b>Left out</b><code>serve</code></p>')
    assert english_in(*page.texts, hostile("typed")) == {"Close", "Left out"}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("role", ["insider", "visitor"])
def test_no_route_answers_in_english(rows, pseudo, role):
    assert unmarked(answers(rows, role)) == []


@pytest.mark.parametrize("game", BALL_GAMES)
def test_no_page_of_a_ball_game_is_in_english(rows, pseudo, game):
    client = client_for("owner", rows)
    made = client.post(reverse("new-set"), {"source": game, "count": 7}, follow=True)
    room = client.post(f"{made.request['PATH_INFO']}rooms/").url
    client.post(f"{room}moves/call/", {"step": 0})
    pages = [f"{room}?card=1&watch=on", f"{room}board/", f"{room}settings/"]
    pages += [f"/{page}/?game={game}" for page in ("planner", "planner/fit", "watch")]
    assert unmarked([("set", made), *((p, client.get(p, follow=True)) for p in pages)]) == []


def test_the_email_is_not_in_english(rows, pseudo, client, settings):
    settings.SENDS_EMAIL = True
    client.post(reverse("password-reset"), {"email": rows.owner.email})
    (sent,) = mail.outbox
    assert english_in(sent.subject, *sent.body.splitlines()) == set()


@pytest.mark.parametrize("game", PRINTED_GAMES)
@pytest.mark.parametrize("kind", Kind)
def test_nothing_on_paper_is_in_english(pseudo, game, kind):
    printed = printed_set([f"слово {n}" for n in range(24)], game=game, title="")
    _layout, cards = lay_out(printed, 1)
    job = PrintJob(printed, PrintOptions(name_line=True, accent=Accent.TEAL), kind)
    # As in the process that makes a large PDF, where no language is active.
    with translation.override(None):
        document = job.document(cards)
    (text, *_) = page_texts(pdf_of(document))
    assert english_in(document.title, *text.splitlines()) == set()
    assert kind not in (Kind.CARDS, Kind.CALLER) or disguised("Set") in text


def test_what_was_worded_for_one_language_is_not_kept_for_the_next(pseudo):
    grid = Grid.of(Game.BALL_75)
    with translation.override("en-gb"):
        in_english = pattern_for(grid, "line")
    assert (in_english.label, pattern_for(grid, "line").label) == (
        "Any line",
        disguised("Any line"),
    )
    assert pattern_for(grid, "line") == in_english


def test_a_plural_follows_the_languages_own_rule(pseudo):
    counted = Game.BALL_90.spec.nouns.counted
    assert [counted(21), counted(22)] == [disguised("21 ticket"), disguised("22 tickets")]
