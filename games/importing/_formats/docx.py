"""A Word document as the Markdown of its paragraphs, lists and tables."""

import re
from xml.etree.ElementTree import Element

from games.importing._formats.book import Book
from games.importing._values import check_size

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tab stops, a text box's second copy, text that was moved away, and phonetic guides.
_NOT_SHOWN = {"pPr", "Fallback", "moveFrom", "rt"}


def read_docx(book: Book) -> tuple[str, str]:
    """Its title and its text."""
    styles = {
        style.get("styleId"): style
        for member in book.members & {"word/styles.xml"}
        for style in book.elements(member, "style")
    }
    lines: list[str] = []
    title, is_new_table = "", False
    for each in book.elements("word/document.xml", "p", "tr"):
        # Every other paragraph may be an empty one.
        check_size(rows=len(lines) // 2)
        if each.tag == "tbl":
            is_new_table = True
        elif each.tag == "tr" and len(each.findall(".//tc")) > 1:
            lines += _table_row(each, is_first=is_new_table)
            is_new_table = False
        elif each.tag in ("p", "tr"):
            for paragraph in [each] if each.tag == "p" else each.findall("tc/p"):
                style = styles.get(_value(paragraph, "pPr/pStyle"), paragraph)
                if _value(style, "name").lower() == "title" and not title:
                    title = _text(paragraph).strip()
                else:
                    lines.append(_line(paragraph, style))
    return title, "\n".join(lines)


def _line(paragraph: Element, style: Element) -> str:
    if not (text := _text(paragraph)).strip():
        return ""
    # A style's name is in English, whatever the language of Word.
    if re.match(r"heading \d|(sub)?title", _value(style, "name").lower()):
        return f"# {text}"
    if (_value(paragraph, "pPr/numPr/numId") or _value(style, "pPr/numPr/numId")) in ("", "0"):
        return text
    return "  " * min(9, int(_value(paragraph, "pPr/numPr/ilvl") or 0)) + f"• {text}"


def _table_row(row: Element, *, is_first: bool) -> list[str]:
    cells = []
    for cell in row.findall("tc") + row.findall("sdt/sdtContent/tc"):
        cells.append(" ".join(_text(cell).split()).replace("|", "\\|"))
        cells += [""] * (min(int(_value(cell, "tcPr/gridSpan") or 1), 64) - 1)
    line = f"| {' | '.join(cells)} |"
    if not is_first:
        return [line]
    return [line, "|-|"] if row.find("trPr/tblHeader") is not None else ["| |", "|-|", line]


def _text(element: Element) -> str:
    if element.tag == "t":
        return element.text or ""
    parts = (_text(child) for child in element if child.tag not in _NOT_SHOWN)
    return _SIGNS.get(element.tag) or ("\n" * (element.tag in ("tc", "txbxContent"))).join(parts)


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get("val", "")
