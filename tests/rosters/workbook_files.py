"""The least that makes an .xlsx or an .ods, around XML that a test supplies."""

import io
import zipfile

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_FORMATS = (
    '<numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>'
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="9"/><xf numFmtId="164"/></cellXfs>'
)


def packed(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _relations(kind, targets):
    lines = (f'<Relationship Id="r{n}" Type="{_RELATIONS}/{kind}" Target="{each}"/>' for n, each in enumerate(targets))
    return f"<Relationships>{''.join(lines)}</Relationships>"


def xlsx(sheets, hidden=(), strings="", merges=()):
    """Each sheet's rows, by its name. Style 1 is a date's, and 2 and 3 are percentages."""
    entries = (
        f'<sheet name="{name}" sheetId="{n + 1}" state="{"hidden" if name in hidden else "visible"}" r:id="r{n}"/>'
        for n, name in enumerate(sheets)
    )
    paths = [f"worksheets/sheet{n}.xml" for n in range(len(sheets))]
    parts = {
        "_rels/.rels": _relations("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook xmlns:r="{_RELATIONS}"><sheets>{"".join(entries)}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relations("worksheet", paths),
        "xl/styles.xml": f"<styleSheet>{_FORMATS}</styleSheet>",
    }
    merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in merges)
    for path, rows in zip(paths, sheets.values(), strict=True):
        parts[f"xl/{path}"] = f"<worksheet><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"
    return packed(parts | {"xl/sharedStrings.xml": f"<sst>{strings}</sst>"})


def xlsx_rows(*lines):
    return "".join(f"<row>{''.join(map(_xlsx_cell, line.split(',')))}</row>" for line in lines)


def _xlsx_cell(text):
    if text.startswith("<"):
        return text
    return f"<c><v>{text}</v></c>" if text.isdecimal() else f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def ods(rows, name="List"):
    table = f'<office:spreadsheet><table:table table:name="{name}">{rows}</table:table></office:spreadsheet>'
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{table}</office:body></office:document-content>",
        }
    )


def ods_row(*cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(cells)}</table:table-row>'


def ods_cell(text="", repeats=1, spans=None):
    opening = f'<table:table-cell table:number-columns-repeated="{repeats}"'
    if spans:
        opening += f' table:number-rows-spanned="{spans[0]}" table:number-columns-spanned="{spans[1]}"'
    if not text:
        return f"{opening}/>"
    return f'{opening} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
