"""Documents' fields on a terminal. Values to check come first."""

from typing import Any

from tieout.reports.layout import columns
from tieout.values.wording import printable


def documents_screen(documents: list[dict[str, Any]]) -> list[str]:
    lines = []
    for document in (each for each in documents if each["fields"]):
        shown = [
            (name, found)
            for name, found in document["fields"].items()
            if found["status"] or name in document["unread"]
        ]
        rows = [
            (
                name,
                (found["value"] or "")[:50],
                found["status"] or "not found",
                "; ".join(
                    filter(
                        None,
                        (
                            found["page"] and f"page {found['page']}, line {found['line']}",
                            "by a model" * (found["read_by"] == "model"),
                            found["why"],
                        ),
                    )
                ),
            )
            for name, found in sorted(shown, key=lambda item: item[1]["status"] != "check")
        ]
        lines += [printable(f"{document['file']}: {document['type']}"), *columns(rows, "<<<<"), ""]
    return lines[:-1]
