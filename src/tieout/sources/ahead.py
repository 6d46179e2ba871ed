"""Make the next batch while this one is used. Polars and file reads release the interpreter's lock."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

import polars as pl


def one_ahead(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    source = iter(batches)
    with ThreadPoolExecutor(1) as worker:
        coming = worker.submit(next, source, None)
        while (batch := coming.result()) is not None:
            coming = worker.submit(next, source, None)
            yield batch
