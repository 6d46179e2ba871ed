"""What each provider is sent, and how its reply is read."""

from collections.abc import Mapping, Set
from typing import Any

from tieout.llm import failures
from tieout.llm.messages import Failure, Usage
from tieout.llm.prompts import Prompt

# A server that rejects a request and names one of these is asked again: without the first, with the second.
TEMPERATURE = "temperature"
NEWER_LIMIT = "max_completion_tokens"


def openai_request(prompt: Prompt, quirks: Set[str]) -> dict[str, Any]:
    # These servers cache a repeated beginning by themselves, and some reject a mark.
    messages = [{"role": "system", "content": prompt.instructions}, {"role": "user", "content": prompt.text}]
    request: dict[str, Any] = {"messages": messages}
    request[NEWER_LIMIT if NEWER_LIMIT in quirks else "max_tokens"] = prompt.most_tokens
    if TEMPERATURE not in quirks:
        request["temperature"] = 0
    if prompt.schema is not None:
        shape = {"name": "reply", "schema": dict(prompt.schema), "strict": _is_strict(prompt.schema)}
        request["response_format"] = {"type": "json_schema", "json_schema": shape}
    return request


def openai_reply(body: Any) -> tuple[str | Failure, Usage]:
    counts = body.get("usage")
    details = counts.get("prompt_tokens_details") if isinstance(counts, dict) else None
    read, written = _tokens(details, "cached_tokens"), _tokens(details, "cache_write_tokens")
    # Here the prompt's count includes the cached tokens. Anthropic's leaves them out.
    fresh = max(0, _tokens(counts, "prompt_tokens") - read - written)
    usage = Usage(fresh, read, written, _tokens(counts, "completion_tokens"))
    if body["choices"] == []:
        return failures.EMPTY, usage
    choice = body["choices"][0]
    if choice.get("finish_reason") == "content_filter" or choice["message"].get("refusal"):
        return failures.REFUSED, usage
    if choice.get("finish_reason") == "length":
        return failures.TRUNCATED, usage
    text = choice["message"].get("content") or ""
    is_whole = isinstance(text, str) and choice.get("finish_reason") not in ("error", "abort")
    return text if is_whole else failures.NOT_A_REPLY, usage


def anthropic_request(prompt: Prompt, quirks: Set[str]) -> dict[str, Any]:
    from anthropic import transform_schema

    request: dict[str, Any] = {
        "system": [{"type": "text", "text": prompt.instructions, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": prompt.text}],
        "max_tokens": prompt.most_tokens,
    }
    if TEMPERATURE not in quirks:
        request["extra_body"] = {"temperature": 0}  # The SDK has no argument for it.
    if prompt.schema is not None:
        # This drops limits that the API rejects. The reply is still checked against the whole schema.
        schema = transform_schema(dict(prompt.schema))
        request["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    return request


def anthropic_reply(body: Any) -> tuple[str | Failure, Usage]:
    counts = body.get("usage")
    usage = Usage(
        _tokens(counts, "input_tokens"),
        _tokens(counts, "cache_read_input_tokens"),
        _tokens(counts, "cache_creation_input_tokens"),
        _tokens(counts, "output_tokens"),
    )
    stops = {
        "refusal": failures.REFUSED,
        "max_tokens": failures.TRUNCATED,
        "model_context_window_exceeded": failures.TRUNCATED,
        "pause_turn": failures.TRUNCATED,
        "schema_enforcement_failed": failures.OFF_SCHEMA,
    }
    if body.get("stop_reason") in stops:
        return stops[body["stop_reason"]], usage
    return "".join(block["text"] for block in body["content"] if block["type"] == "text"), usage


def _tokens(counts: object, name: str) -> int:
    count = counts.get(name) if isinstance(counts, dict) else None
    return count if type(count) is int and 0 <= count < 2**31 else 0


def _is_strict(schema: object) -> bool:
    """OpenAI's strict mode rejects a schema with an optional or an undeclared field."""
    if isinstance(schema, list | tuple):
        return all(map(_is_strict, schema))
    if not isinstance(schema, Mapping):
        return True
    if "properties" in schema or schema.get("type") == "object":
        is_closed = schema.get("additionalProperties") is False
        if not is_closed or set(schema.get("required", ())) != set(schema.get("properties", ())):
            return False
    return all(map(_is_strict, schema.values()))
