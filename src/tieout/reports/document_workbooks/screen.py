"""A workpaper's first sheet, for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from tieout.reports.document_workbooks.evidence import Note
from tieout.reports.document_workbooks.plan import Cell, Figure, Sheet
from tieout.reports.document_workbooks.summary import LIMITS


def workpaper_screen(summary: Sheet, notes: Sequence[Note]) -> Iterator[str]:
    rows = [
        (look, list(map(_text, cells)))
        for look, cells in takewhile(lambda row: row[1][0] != LIMITS, summary.rows)
    ]
    table = [cells for look, cells in rows if look in ("plain", "total", "heading")]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for look, cells in rows:
        if cells in table:
            padded = zip(cells, widths, summary.columns, strict=True)
            yield "  ".join(
                c.rjust(n) if name in summary.money else c.ljust(n) for c, n, name in padded
            ).rstrip()
        else:
            yield ": ".join(cells[: 2 if look == "labelled" else 1])
    yield from (
        f"{f'{note.document.label}: ' if note.document else ''}{note.name}. {note.message}" for note in notes
    )


def _text(cell: Cell) -> str:
    if isinstance(cell, Figure):
        return cell.formula if cell.value is None else f"{cell.value:,.2f}"
    return "" if cell is None else str(cell)
