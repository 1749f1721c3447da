"""Reads the source for words that a user could see and a translator could not."""

import ast
import re

import pytest

from games.rules.themes import THEME_FONTS
from scripts.catalogues import MARKERS, ROOT, python_files, template_files
from tests.support.pseudo_language import messages

pytestmark = pytest.mark.sqlite_only

_PROSE = re.compile(r"[A-Za-z’']{2} [a-z’']{2,}\b|^\W*[A-Z][a-z]+( [A-Za-z]+)*[.!?:]?$")
_BLANK = re.compile(r"%\((\w+)\)s")
# Calls whose strings are for programs and logs.
_MACHINE_CALLS = re.compile(
    r"re\.\w+|_?log(ger)?\.\w+|.*\.execute|TypeVar|Allowance|cast|_fields|.*\.headers\.get"
    r"|\w*(Value|Type|Runtime|NotImplemented|Attribute)Error"
)
_NOT_FOR_USERS = re.compile(
    # Names of the site and of fonts, markup, PDF operators, Unicode categories, header values.
    r"Bingosite|Noto .*| Symbols|<[\w-]+ .*| Do Q|[A-Z][a-z]|Lax|Cookie|Validator|English"
    # The themes' fonts, and the steps of a path.
    rf"|{'|'.join(THEME_FONTS)}|[MC] [-\d.,MLCZ ]+"
    # Stored keys.
    r"|next expiry|first admin token|starter lists loaded|unsent marks .*"
    # Names of fields.
    r"|label squares|text struck|stage card .*"
    # Names of encodings.
    r"|Unicode \(.*"
    # The home page's example, which shows several scripts to everyone.
    r"|Rainbow|Plot twist|You’re on mute"
    # In scripts: a key, a kind of dropped data, and selectors.
    r"|Enter|Files|[.#]\S+ .*|confetti .*"
)


# Words that the reader looks for in users' files, and the codes of languages and scripts.
_VOCABULARIES = ["_stages/names.py", "_stages/languages.py"]
_IN_A_FORMAT = re.compile(r"_formats\S+ \d+: ([A-Z][a-z]+|read me)$")


def _is_prose(text):
    return bool(_PROSE.search(text)) and not _NOT_FOR_USERS.fullmatch(text)


def _parts(node):
    """Those of a node's children that could hold words for a user and have not marked them."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("__all__")]) | ast.Assert():
            return []
        case ast.Call(func) if ast.unparse(func).removeprefix("language.") in MARKERS:
            return node.keywords
        case ast.Call(func) if _MACHINE_CALLS.fullmatch(ast.unparse(func)):
            return []
    ignored = [getattr(node, field, None) for field in ("annotation", "returns", "slice")]
    return [child for child in ast.iter_child_nodes(node) if child not in ignored]


def _strings(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    for part in _parts(node):
        yield from _strings(part)


def unmarked_python(source):
    return [f"{n.lineno}: {n.value}" for n in _strings(ast.parse(source)) if _is_prose(n.value)]


def misworded_python(source):
    """Messages that are put together before they are looked up, or whose blanks are not filled."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        if (name := ast.unparse(call.func)) not in MARKERS or not call.args:
            continue
        texts = [call.args[place] for place in MARKERS[name][1:] if place is not None]
        given = {keyword.arg for keyword in call.keywords}
        if any(isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp) for text in texts):
            yield f"{call.lineno}: not one literal"
        elif given and None not in given and isinstance(texts[-1], ast.Constant):
            count = {"count"} if len(texts) > 1 else set()
            if set(_BLANK.findall(texts[-1].value)) | count != given | count:
                yield f"{call.lineno}: its blanks and arguments differ"


def unmarked_template(source):
    for hidden in (
        r"{% (blocktranslate|comment)\b.*?{% end\1 %}",
        r"{% translate .*?%}|{#.*?#}|_\((\"[^\"]*\"|'[^']*')\)",
        r"{% block \w+_class %}.*?{% endblock %}",
        r"<(code|script)\b.*?</\1>",
    ):
        source = re.sub(hidden, "", source, flags=re.DOTALL)
    tags = re.findall(r"{[{%].*?[%}]}", source)
    in_tags = [text for tag in tags for _, text in re.findall(r"([\"'])(.*?)\1", tag)]
    html = re.sub(r"{[{%].*?[%}]}|&\w+;", "", source)
    attributes = re.findall(r'\s(?:alt|aria-label|placeholder|title)="([^"]*)"', html)
    shown = [*re.sub(r"<[^>]*>", "\n", html).splitlines(), *attributes]
    for_scripts = re.findall(r'\sdata-[\w-]+="([^"]*)"', html)
    return [
        *(text.strip() for text in shown if re.search("[a-z]{2}", text.replace("Bingosite", ""))),
        *(text for text in (*in_tags, *for_scripts) if _PROSE.search(text)),
        *(tag for tag in tags if "pluralize" in tag),
    ]


def unmarked_script(source):
    code = re.sub(r"/\*.*?\*/|(?<!\S)//[^\n]*", "", source, flags=re.DOTALL)
    texts = (text for _, text in re.findall(r"([\"`])(.*?)\1", code))
    return [text for text in texts if _is_prose(text)]


def faults(check, paths):
    found = {path: list(check(path.read_text(encoding="utf-8"))) for path in paths}
    return [f"{path.relative_to(ROOT)}: {fault}" for path in found for fault in found[path]]


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (unmarked_python, 'raise RefusalError(f"There is no {thing}.")'),
        (unmarked_python, 'field = CharField(label="Title")'),
        (unmarked_python, '_("Too many %(what)s", what="new sets")'),
        (misworded_python, '_(f"Card {number}")'),
        (misworded_python, '_("Card %(number)s", card=1)'),
        (unmarked_template, "<p>{{ count }} cards</p>"),
        (unmarked_template, '<a aria-label="Menu">{% translate "Open" %}</a>'),
        (unmarked_template, '{{ winners|default:"None yet" }}'),
        (unmarked_script, "notice.textContent = `Wait ${minutes} min, then try again.`;"),
    ],
)
def test_each_check_can_fail(check, source):
    assert list(check(source))


def test_python_marks_every_sentence():
    paths = [path for path in python_files() if not any(map(path.match, _VOCABULARIES))]
    assert [f for f in faults(unmarked_python, paths) if not _IN_A_FORMAT.search(f)] == []


def test_python_looks_a_sentence_up_whole():
    assert faults(misworded_python, python_files()) == []


def test_templates_mark_every_sentence():
    assert faults(unmarked_template, template_files()) == []


def test_scripts_and_styles_hold_no_sentence():
    assert faults(unmarked_script, ROOT.glob("static/js/*.js")) == []
    words = re.compile(r"""content:\s*["'][^"'\\]*[a-z]{2}""")
    assert faults(words.findall, ROOT.glob("static/css/*.css")) == []


def test_every_blank_has_a_name():
    texts = [text for _, *forms in messages() for text in forms if text]
    assert len(texts) > 500
    assert [text for text in texts if re.search(r"%[sd]|{\w*}", text)] == []
