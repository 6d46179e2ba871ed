"""The pages and the JSON API. Each reads a request, calls a workflow and shows the result."""

import tieout.workspace  # noqa: F401 - starts Django.
