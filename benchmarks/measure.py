"""Time a whole process and read its peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    peak_bytes: int | None
    failure: str | None


def measure(command: Sequence[object]) -> Run:
    """A child's peak starts at its parent's size, so the caller must stay small."""
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=errors)
        peak = None
        if hasattr(os, "wait4"):
            # Unlike RUSAGE_CHILDREN, this is one child's peak and not the largest so far.
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        else:
            child.wait()
        seconds = time.perf_counter() - started
        if not child.returncode:
            return Run(seconds, peak, None)
        errors.seek(0)
        last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        return Run(seconds, peak, f"failed with exit code {child.returncode}. {last_line}".strip())
