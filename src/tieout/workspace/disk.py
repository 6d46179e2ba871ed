"""Writes that survive a power cut, and digests of what was written."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path


def digest_of(data: str | bytes | Path) -> str:
    if isinstance(data, Path):
        with data.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return hashlib.sha256(data.encode(errors="surrogatepass") if isinstance(data, str) else data).hexdigest()


def flush(path: Path) -> None:
    if path.is_dir() and os.name == "nt":
        return  # Windows cannot open a folder, and journals its entries itself.
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def replace_durably(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        partial.touch(mode=0o600)
        partial.write_bytes(data)
        flush(partial)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()
