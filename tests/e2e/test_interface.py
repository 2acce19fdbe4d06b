"""What programs may rely on is in fixtures/interface.json, and all of it still holds.

A release may add to that file. It may not change or remove anything that is there.
"""

import json
import re
from collections import defaultdict

import pytest

from support.endpoint import Endpoint
from support.mcp import Session, request
from support.program import EXAMPLE, ROOT

FIXTURES = ROOT / "tests" / "fixtures"
PIN = json.loads((FIXTURES / "interface.json").read_text())
EVERY_FIELD = FIXTURES / "every-field.tei.xml"
REFERENCE = b"[1] Moss, A. (2019). Do snails sleep? Slow Biology, 12(3), 45-67. doi:10.1000/a"
TYPE_NAMES = {str: "string", int: "integer", list: "array", dict: "object", type(None): "null"}
# The kind of the objects in each array.
ITEMS = {
    "authors": "author",
    "sections": "section",
    "blocks": "block",
    "citations": "citation",
    "spans": "span",
    "references": "reference",
    "links": "link",
    "images": "link",
}


def assert_schema_keeps(pinned, schema):
    assert schema["type"] == pinned["type"]
    assert set(schema.get("enum", [])) >= set(pinned.get("enum", []))
    assert "enum" in pinned or "enum" not in schema
    assert "default" not in pinned or schema["default"] == pinned["default"]
    assert set(schema.get("required", [])) <= set(pinned.get("required", []))
    for name, member in pinned.get("properties", {}).items():
        assert_schema_keeps(member, schema["properties"][name])
    if "items" in pinned:
        assert_schema_keeps(pinned["items"], schema["items"])


@pytest.mark.parametrize("name", PIN["tools"])
def test_tools(lectern, name):
    with Session(lectern, "--list-fetch-text") as session:
        tools = {tool["name"]: tool for tool in session.ask("tools/list")["result"]["tools"]}
    assert_schema_keeps(PIN["tools"][name], tools[name]["inputSchema"])


@pytest.mark.parametrize("command", PIN["commands"])
def test_commands_and_flags(lectern, command):
    """A flag is a switch, takes any value, or takes one of a list."""
    flags = dict(re.findall(r"(?m)^  (--\S+) ?([A-Z]*)", lectern.run(command, "--help").stdout))
    for flag, takes in PIN["commands"][command].items():
        assert bool(flags[flag]) == (takes != "switch"), flag
        if isinstance(takes, list):
            operands = [] if command == "list" else [EVERY_FIELD]
            offered = lectern.error(command, flag, "?", *operands, status=2)
            assert set(takes) <= set(re.findall(r"[\w-]+", offered)), flag


@pytest.mark.parametrize("case", PIN["default formats"])
def test_default_formats(lectern, case):
    lectern.run("add", EVERY_FIELD)
    plain = lectern.run(*case.split(), stdin=REFERENCE).stdout
    chosen = lectern.run(*case.split(), "--format", PIN["default formats"][case], stdin=REFERENCE)
    assert plain and plain == chosen.stdout


@pytest.mark.parametrize("case", PIN["exit statuses"])
def test_exit_statuses(lectern, tmp_path, case):
    lectern.run(*case.split(), stdin=b"Words.", cwd=tmp_path, status=PIN["exit statuses"][case])


@pytest.mark.parametrize("name", PIN["settings"])
def test_settings(lectern, server, tmp_path, name):
    """Each is shown to be read by what it changes."""
    chosen = tmp_path / "chosen"
    if name in ("LECTERN_HOME", "XDG_DATA_HOME"):
        del lectern.env["LECTERN_HOME"]
        lectern.env[name] = str(chosen)
        lectern.run("add", EVERY_FIELD)
        assert (chosen / ("" if name == "LECTERN_HOME" else "lectern") / "library.db").is_file()
    elif name == "LECTERN_ALLOW_DIRS":
        lectern.env[name] = str(FIXTURES)
        with Session(lectern) as session:
            assert not session.call("ctx_url_read", url=str(EVERY_FIELD))["isError"]
    elif name == "LECTERN_ALLOW_HOSTS":
        lectern.env[name] = server.host
        assert "Words." in lectern.read(server.on("/a.txt", "Words."))
    elif name == "LECTERN_YOUTUBE_CLIENTS":
        lectern.env["LECTERN_MIRRORS"] = f"https://www.youtube.com={server.origin}"
        lectern.env[name] = "ANDROID:1.2.3"
        lectern.error("read", "https://www.youtube.com/watch?v=aB3_-xYz012")
        assert b"1.2.3" in server.requests[0].body
    elif name == "LECTERN_PDF_WORKER":
        lectern.env[name] = str(chosen)
        assert str(chosen) in lectern.error("read", EXAMPLE)
    else:
        lectern.env[name] = "no value"
        assert name in lectern.error("list", status=2)


def test_http_routes(lectern):
    digits = lectern.export(EXAMPLE)["handle"].removeprefix("lectern:")
    with Endpoint(lectern) as endpoint:
        for route, status in PIN["routes"].items():
            method, path = route.replace("ID", digits).split()
            body = request(1, "ping") if method == "POST" else None
            assert endpoint.send(body, None, method, path).getresponse().status == status, route


def gather(found, kind, node):
    found[kind].append(node)
    for name in node.keys() & ITEMS.keys():
        for item in node[name]:
            gather(found, ITEMS[name], item)


def objects_by_kind(lectern):
    """Every object that the JSON outputs hold for documents that have every field between them."""
    found = defaultdict(list)

    def add(kinds, *args):
        for line in lectern.run(*args, "--format", "json", stdin=REFERENCE).stdout.splitlines():
            for kind in kinds:
                gather(found, kind, json.loads(line))

    add(["document"], "export", EVERY_FIELD, EXAMPLE)
    add(["listed document"], "list")
    add(["reference"], "export", "--all", "--references")
    add(["reference", "parsed reference"], "parse-references", "-")
    found["work"] = found["document"] + found["listed document"] + found["reference"]
    for more in ([], ["--references"]):
        items = lectern.run("export", "--all", "--format", "csl-json", *more).stdout
        found["CSL item"] += json.loads(items)
    return found


def test_json_fields(lectern):
    """A field whose name ends in "?" may be absent."""
    found = objects_by_kind(lectern)
    for kind, fields in PIN["JSON fields"].items():
        for field, types in fields.items():
            name = field.rstrip("?")
            values = [node[name] for node in found[kind] if name in node]
            assert any(value is not None for value in values), (kind, field)
            assert field != name or len(values) == len(found[kind]), (kind, field)
            assert {TYPE_NAMES[type(v)] for v in values} <= set(types.split(" or ")), (kind, field)


def test_json_values():
    schema = json.loads((ROOT / "schemas" / "document.schema.json").read_text())
    kinds = schema["$defs"] | {"document": schema}
    kinds["span"] = kinds["block"]["properties"]["spans"]["items"]
    for kind, names in PIN["rarer JSON fields"].items():
        assert set(names) <= kinds[kind]["properties"].keys(), kind
    for field, values in PIN["JSON values"].items():
        kind, name = field.split(".")
        assert set(values) <= set(kinds[kind]["properties"][name]["enum"]), field
