"""A corpus's documents, read from its folder and held to their recorded hashes."""

import hashlib

from tieout.policy.blocks import Block
from tieout.policy.corpus import Corpus, Source
from tieout.policy.markdown_blocks import markdown_blocks
from tieout.sources.encoding import decode
from tieout.sources.files import read_bytes
from tieout.values.problems import refusal


def snapshot_hash(data: bytes) -> str:
    """Git may rewrite a text file's line ends, which changes nothing that it says."""
    return hashlib.sha256(data if data.startswith(b"%PDF") else data.replace(b"\r\n", b"\n")).hexdigest()


def snapshot_bytes(corpus: Corpus, source: Source) -> bytes:
    data = read_bytes(corpus.folder / source.file)
    if snapshot_hash(data) != source.sha256:
        remedy = "Run `tieout corpus fetch`, or `tieout corpus record` if you changed it on purpose"
        raise refusal(source.file, "this is not the snapshot that the manifest records", remedy)
    return data


def blocks_of(corpus: Corpus, source: Source) -> list[Block]:
    return markdown_blocks(decode(snapshot_bytes(corpus, source))[0])
