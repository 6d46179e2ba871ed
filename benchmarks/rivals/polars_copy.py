"""The floor: parse each CSV and write it out again, with no audit. Arguments: INPUT... OUTPUT."""

import sys
from pathlib import Path

import polars as pl

*sources, output = map(Path, sys.argv[1:])
for source in sources:
    # As text, or the IDs would lose their leading zeros.
    pl.scan_csv(source, infer_schema=False).sink_csv(output.with_name(source.name))
