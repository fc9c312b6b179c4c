"""Checks a request against Discord's limits and, where the reference data is here, its OpenAPI spec."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.discord_limits import over_limits
from tests.outside import DATA


def faults_in(method, path, body):
    return [f"{method} {path}: {fault}" for fault in (*over_limits(body), *_against_spec(method, path, body))]


@cache
def _spec():
    file = DATA / "discord-openapi.json"
    return json.loads(file.read_text(encoding="utf-8")) if file.exists() else None


@cache
def _operations():
    """The most literal paths come first, so that /messages/@original is not taken for /messages/{id}."""
    paths = sorted(_spec()["paths"].items(), key=lambda entry: entry[0].count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), operations) for path, operations in paths]


def _against_spec(method, path, body):
    if not _spec():
        return
    operation = next(
        (found.get(method.lower()) for pattern, found in _operations() if pattern.fullmatch(path)), None
    )
    if not operation:
        yield "the spec has no such request"
    elif body is not None and "requestBody" in operation:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        yield from _schema_faults(json.dumps(schema), json.dumps(_as_the_spec_wants(body)))


@cache
def _schema_faults(schema, body):
    validator = Draft202012Validator({**json.loads(schema), "components": _spec()["components"]})
    error = best_match(validator.iter_errors(json.loads(body)))
    return [f"{error.json_path}: {error.message[:300]}"] if error else []


def _as_the_spec_wants(value, key=""):
    """discord.py sends some IDs as numbers, which Discord accepts and its spec does not.

    Digits in text are all made 1, which changes no verdict and lets like requests be checked once.
    """
    if isinstance(value, dict):
        return {name: _as_the_spec_wants(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_as_the_spec_wants(each, key) for each in value]
    is_id = key in (
        "id",
        "message_id",
        "channel_id",
        "guild_id",
        "recipient_id",
        "roles",
        "users",
        "applied_tags",
    )
    value = str(value) if is_id and isinstance(value, int) else value
    return re.sub("[0-9]", "1", value) if isinstance(value, str) and key != "users" else value
