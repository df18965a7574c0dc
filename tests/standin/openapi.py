"""Requests against GitHub's OpenAPI description: `generated/api.github.com.json` of the npm package
@octokit/openapi, named by RELNOTE_TEST_OPENAPI. Without it, only unknown endpoints are caught."""

import functools
import json
import os
from pathlib import Path

# The description covers the REST API alone. The stand-in's own route checks each query.
NOT_DESCRIBED = ("/graphql",)


@functools.cache
def description():
    path = os.environ.get("RELNOTE_TEST_OPENAPI")
    return json.loads(Path(path).read_bytes()) if path else None


def _plain(node):
    """JSON Schema from OpenAPI 3.0's variant of it, with references resolved."""
    if isinstance(node, list):
        return [_plain(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _plain(functools.reduce(dict.get, node["$ref"].split("/")[1:], description()))
    schema = {key: _plain(value) for key, value in node.items() if key not in ("example", "examples")}
    return {"anyOf": [schema, {"type": "null"}]} if node.get("nullable") is True else schema


@functools.cache
def _operation(method, template):
    """Validators for each query parameter and for the body; None when GitHub has no such operation."""
    from jsonschema import Draft4Validator

    operation = description()["paths"].get(template, {}).get(method.lower())
    if operation is None:
        return None
    parameters = _plain(operation.get("parameters", []))
    query = {each["name"]: Draft4Validator(each["schema"]) for each in parameters if each["in"] == "query"}
    body = _plain(operation.get("requestBody", {})).get("content", {}).get("application/json", {}).get("schema", {})
    # GitHub ignores a misspelt key, which is worse than refusing it.
    return query, Draft4Validator({"additionalProperties": False, **body} if "properties" in body else body)


def violations(request, template):
    if description() is None or template in NOT_DESCRIBED:
        return
    if (operation := _operation(request.method, template)) is None:
        yield f"GitHub has no {request.method} {template}"
        return
    query, body = operation
    for name, text in request.query.items():
        if name not in query:
            yield f'unknown query parameter "{name}"'
        elif not any(query[name].is_valid(value) for value in _readings(text)):
            yield f'"{text}" is not a valid {name}'
    if request.method != "GET":
        yield from (f"{error.json_path}: {error.message[-200:]}" for error in body.iter_errors(request.json))


def _readings(text):
    return [text, int(text) if text.isdecimal() else {"true": True, "false": False}.get(text, text)]
