"""Write results as Markdown."""

import os
import platform
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path

from race import Contender

LIBRARIES = ("tieout", "polars", "pandas", "pyarrow", "numpy", "duckdb", "openfisca-core", "zen-engine")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cell.replace('|', '/') for cell in line)} |\n" for line in lines)


def ratio(one: Contender, other: Contender) -> str:
    return f"{one.seconds / other.seconds:.2f}x" if one.seconds and other.seconds else "not measured"


def memory(contender: Contender) -> str:
    peak = None if contender.failure else contender.peak_bytes
    return f"{peak / 1e6:,.0f} MB" if peak else "not measured"


def results(contenders: Sequence[Contender]) -> str:
    return table(
        ("Contender", "Median", "Range", "Runs", "Peak memory", "Verdicts against the truth"),
        map(_result, contenders),
    )


def _result(contender: Contender) -> Sequence[str]:
    if contender.failure:
        return (contender.name, contender.failure, "-", "-", "-", "-")
    times = [run.seconds for run in contender.runs]
    timing = (f"{contender.seconds:.2f} s", f"{min(times):.2f}-{max(times):.2f} s", str(len(times)))
    return (contender.name, *timing, memory(contender), contender.verdicts)


def machine() -> str:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    hardware = f"{_processor()}, {cores} logical cores"
    if hasattr(os, "sysconf"):
        hardware += f", {os.sysconf('SC_PAGE_SIZE') * os.sysconf('SC_PHYS_PAGES') / 1e9:.0f} GB"
    rows = [("Hardware", hardware), ("System", platform.platform()), ("Python", platform.python_version())]
    return table(("Component", "Version"), [*rows, *((name, _version(name)) for name in LIBRARIES)])


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "not installed"
