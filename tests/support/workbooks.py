"""Workbooks and documents with only what the reader looks at. Real ones are in importing/office."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def archive(members):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


def xlsx(sheets, *, hidden=(), replacing=None):
    """A cell is text, a number, None, or a number and its format."""
    strings, formats, members, listed, links = [], ["General"], {}, "", ""

    def cell(address, value):
        if isinstance(value, str):
            strings.append(value)
            return f'<c r="{address}" t="s"><v>{len(strings) - 1}</v></c>'
        if isinstance(value, tuple):
            formats.append(value[1])
            return f'<c r="{address}" s="{len(formats) - 1}"><v>{value[0]}</v></c>'
        return f'<c r="{address}"/>' if value is None else f'<c r="{address}"><v>{value}</v></c>'

    for number, (name, rows) in enumerate(sheets.items(), start=1):
        body = "".join(
            f'<row r="{r}">{"".join(cell(f"{chr(65 + c)}{r}", v) for c, v in enumerate(row))}</row>'
            for r, row in enumerate(rows, start=1)
        )
        members[f"xl/worksheets/sheet{number}.xml"] = worksheet(body)
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name={quoteattr(name)} state="{state}" r:id="rId{number}"/>'
        links += f'<Relationship Id="rId{number}" Target="worksheets/sheet{number}.xml"/>'
    codes = "".join(
        f'<numFmt numFmtId="{164 + n}" formatCode={quoteattr(f)}/>' for n, f in enumerate(formats)
    )
    styles = "".join(f'<xf numFmtId="{164 + n}"/>' for n in range(len(formats)))
    texts = "".join(f"<si><t>{escape(text)}</t></si>" for text in strings)
    members |= {
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="r"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{texts}</sst>",
        "xl/styles.xml": f"<styleSheet {_MAIN}><numFmts>{codes}</numFmts>"
        f"<cellStyleXfs><xf/></cellStyleXfs><cellXfs>{styles}</cellXfs></styleSheet>",
    }
    return archive(members | (replacing or {}))


def worksheet(rows_xml):
    return f"<worksheet {_MAIN}><sheetData>{rows_xml}</sheetData></worksheet>"


def ods(sheets):
    """A sheet is rows of cells, or its rows' XML."""
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        f"{rows if isinstance(rows, str) else ''.join(map(_ods_row, rows))}</table:table>"
        for name, rows in sheets.items()
    )
    content = (
        f"<office:document><office:spreadsheet>{tables}</office:spreadsheet></office:document>"
    )
    return archive({"content.xml": content})


def _ods_row(row):
    shown = ("" if value is None else f"<text:p>{escape(str(value))}</text:p>" for value in row)
    cells = "".join(f"<table:table-cell>{text}</table:table-cell>" for text in shown)
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row>{cells}{padding}</table:table-row>"


def docx(body):
    return archive({"word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>"})


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl><w:p/>"
