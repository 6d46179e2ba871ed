"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

import fastexcel
import polars as pl

from tieout.sources.table import cell
from tieout.values.problems import one_of, refusal

MOST_UNPACKED_BYTES = 2 << 30
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def sheet_grids(label: str, data: bytes, only: str | None) -> Iterator[tuple[str, pl.DataFrame, bool]]:
    """Each sheet that has cells: its name, its text from row 1 down, and whether it is hidden."""
    if not data.startswith(b"PK") and _ENCRYPTED in data:
        raise refusal(label, "the workbook is protected by a password", "Save a copy without one")
    try:
        merges = _vertical_merges(label, data) if data.startswith(b"PK") else {}
        book = fastexcel.read_excel(data)
        if only is not None and only not in book.sheet_names:
            raise refusal(label, f"there is no sheet {only!r}", one_of(only, book.sheet_names))
        for name in book.sheet_names if only is None else [only]:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            grid = sheet.to_polars()
            if grid.is_empty():
                continue
            left = sheet.available_columns()[0].absolute_index
            grid.columns = [cell(index) for index in range(grid.width)]
            yield (
                name,
                _unmerged(grid, merges.get(name, []), left),
                sheet.visible != "visible" and only is None,
            )
    except (fastexcel.FastExcelError, zipfile.BadZipFile, ElementTree.ParseError, EOFError, OSError) as error:
        raise refusal(
            label, "this is damaged, or is not a workbook", "Export it again, or unzip it if it is an archive"
        ) from error


def _vertical_merges(label: str, data: bytes) -> dict[str, list[tuple[int, int, int]]]:
    """Column, first row and last row of each merged cell. The reader gives its value to the first row alone."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(item.file_size for item in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise refusal(label, "the workbook unpacks to over 2 GB", "Export it as CSV")
        parts = set(archive.namelist())
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
            return {}
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
        merges = {}
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            part = targets.get(next((value for key, value in sheet.items() if key.endswith("}id")), ""))
            if part in parts:
                found = _MERGED.findall(archive.read(part))
                merges[sheet.get("name", "")] = [(_column(a), int(b), int(c)) for a, b, c in found if b != c]
        return merges


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _unmerged(grid: pl.DataFrame, merges: list[tuple[int, int, int]], left: int) -> pl.DataFrame:
    for column in {column for column, _, _ in merges if 0 <= column - left < grid.width}:
        sources = list(range(grid.height))
        for _, first, last in (merge for merge in merges if merge[0] == column):
            for row in range(first, min(last, grid.height)):
                sources[row] = first - 1
        grid = grid.with_columns(grid[cell(column - left)].gather(sources))
    return grid
