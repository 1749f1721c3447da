"""Has LibreOffice write the workbooks and documents in this folder, so that tests need none.

python tests/importing/office/remake.py
"""

import subprocess
import tempfile
from pathlib import Path

_SPACES = {
    "office": "office",
    "table": "table",
    "text": "text",
    "style": "style",
    "number": "datastyle",
}
_XMLNS = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in _SPACES.items()
)


def _document(kind, styles, automatic_styles, body):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {_XMLNS} office:version="1.2" '
        f'office:mimetype="application/vnd.oasis.opendocument.{kind}">'
        f"<office:styles>{styles}</office:styles>"
        f"<office:automatic-styles>{automatic_styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"
    )


def _paragraph(text, style="Standard"):
    return f'<text:p text:style-name="{style}">{text}</text:p>'


def _cell(value):
    """Text, or a number with the name of its style."""
    if isinstance(value, str):
        return f"<table:table-cell>{value and _paragraph(value)}</table:table-cell>"
    number, style = value
    return (
        f'<table:table-cell office:value-type="float" office:value="{number}" '
        f'table:style-name="{style}"/>'
    )


def _table(name, rows, style="shown"):
    columns = f'<table:table-column table:number-columns-repeated="{len(rows[-1])}"/>'
    body = "".join(f"<table:table-row>{''.join(map(_cell, r))}</table:table-row>" for r in rows)
    start = f'<table:table table:name="{name}" table:style-name="{style}">'
    return f"{start}{columns}{body}</table:table>"


def _list(style, *items):
    body = "".join(f"<text:list-item>{_paragraph(item)}</text:list-item>" for item in items)
    return f'<text:list text:style-name="{style}">{body}</text:list>'


def _heading(text):
    return f'<text:h text:style-name="Heading_20_1" text:outline-level="1">{text}</text:h>'


def _workbook():
    whole = '<number:number number:decimal-places="0" number:min-integer-digits="1"/>'
    styles = (
        f'<number:percentage-style style:name="N1">{whole}<number:text>%</number:text>'
        '</number:percentage-style><number:time-style style:name="N2"><number:hours/>'
        '<number:text>h</number:text><number:minutes number:style="long"/></number:time-style>'
        '<style:style style:name="percent" style:family="table-cell" style:data-style-name="N1"/>'
        '<style:style style:name="time" style:family="table-cell" style:data-style-name="N2"/>'
        '<style:style style:name="hidden" style:family="table">'
        '<style:table-properties table:display="false"/></style:style>'
    )
    words = [["Week 3"], [""], ["Word", "Meaning"], ["čaj", "tea"], ["猫", "cat, kitten"]]
    sums = [["Answer", "Question"], [(12, "Default"), "3 × 4"], [(0.5, "percent"), "a half"]]
    sums.append([(3.25 / 24, "time"), "quarter past three"])
    sheets = _table("Words", words) + _table("Sums", sums) + _table("Old", [["x"]], "hidden")
    return _document("spreadsheet", "", styles, sheets)


def _text(body):
    styles = (
        '<style:style style:name="Title" style:family="paragraph"/>'
        '<style:style style:name="Heading_20_1" style:display-name="Heading 1" '
        'style:family="paragraph" style:default-outline-level="1"/>'
    )
    lists = (
        '<text:list-style style:name="bullets"><text:list-level-style-bullet text:level="1" '
        'text:bullet-char="•"/></text:list-style><text:list-style style:name="numbers">'
        '<text:list-level-style-number text:level="1" style:num-suffix="." style:num-format="1"/>'
        "</text:list-style>"
    )
    return _document("text", styles, lists, body)


_SOURCES = {
    "workbook.fods": _workbook(),
    "lists.fodt": _text(
        _paragraph("On the farm", "Title")
        + _paragraph("Here are the words that we will use this week.")
        + _heading("Birds")
        + _list("bullets", "hen", "goose, grey")
        + _heading("Beasts")
        + _list("numbers", "ox", "3 <text:span>little</text:span> pigs")
    ),
    "table.fodt": _text(
        _paragraph("Learn these by Friday.")
        + _table(
            "T",
            [
                ["No.", "Key word", "What it means"],
                ["1", "root", "a | b"],
                ["2", "leaf", "makes food"],
            ],
        )
    ),
    "paragraphs.fodt": _text(
        _paragraph("loup<text:tab/>wolf<text:line-break/>ours<text:tab/>bear")
        + _paragraph("nid<text:tab/>nest")
    ),
}


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name, xml in _SOURCES.items():
            (source := Path(folder, name)).write_text(xml, "utf-8")
            for suffix in ("xlsx", "xls", "ods") if name.endswith("fods") else ("docx",):
                profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
                command = ["soffice", profile, "--headless", "--convert-to", suffix, source]
                subprocess.run([*command, "--outdir", Path(__file__).parent], check=True)


if __name__ == "__main__":
    main()
