"""JSON and JSON Lines: sections by key path, with nothing lost or altered."""

import json
import random

import pytest

from support.program import blocks, sections
from support.replies import follow, headings, names

API = {
    "openapi": "3.1.0",
    "info": {"title": "Allotments", "version": "1.0"},
    "paths": {
        "/users": {
            "summary": "Gardeners",
            "get": {"summary": "List the gardeners", "responses": {"200": {"description": "OK"}}},
            "post": {"summary": "Enrol a gardener"},
        },
        "/users/{id}": {"get": {"summary": "Show one gardener"}},
        "/plots": {"get": {"summary": "List the plots"}},
    },
}


@pytest.fixture
def save(tmp_path):
    def write(content, name="data.json"):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
        return path

    return write


def texts(document):
    return [block["text"] for block in blocks(document)]


def leaves(value):
    if not isinstance(value, (dict, list)) or not value:
        return [value]
    children = value.values() if isinstance(value, dict) else value
    return [leaf for child in children for leaf in leaves(child)]


def people(count):
    return [{"id": n, "name": f"person{n}", "note": "digs " * 20} for n in range(count)]


def test_a_key_path_selects_one_operation(lectern, save):
    reply = lectern.read(save(API), "--section", "paths > /plots > get")
    assert "```json\n" in reply and "List the plots" in reply and "gardener" not in reply


def test_a_whole_key_wins_over_a_longer_one(lectern, save):
    reply = lectern.read(save(API), "--section", "paths > /users > get")
    assert "List the gardeners" in reply
    assert not any(other in reply for other in ("Enrol", "Show one", "List the plots"))


def test_every_name_in_the_outline_can_be_read(lectern, save):
    path = save(API | {"people": people(200), "": {"a": 1}, "a > b": {"c": 2}})
    listed = names(lectern.read(path, "--mode", "outline"))
    assert {"openapi", "info", "paths", "/users", "people"} <= set(listed)
    for name in listed:
        assert "```json" in lectern.read(path, "--section", name)


def test_a_small_flat_value_stays_whole(lectern, save):
    document = lectern.export(save({"a": 1, "b": "two"}))
    assert document["kind"] == "json"
    assert texts(document) == ['{"a":1,\n "b":"two"}']
    assert blocks(document)[0]["language"] == "json"


def test_arrays_come_in_batches_named_by_their_items(lectern, save):
    path = save({"people": people(200)})
    batches = [section for depth, section in sections(lectern.export(path)) if depth == 2]
    assert 3 < len(batches) < 10
    for batch in batches:
        items = json.loads(batch["blocks"][0]["text"])
        assert batch["number"] == f"{items[0]['id']}-{items[-1]['id']}"
        assert batch["title"] == f"{items[0]['name']} … {items[-1]['name']}"
    assert '"person0"' in lectern.read(path, "--section", f"people > {batches[0]['number']}")


def test_a_large_item_has_its_own_section(lectern, save):
    path = save([{"id": 7, "title": title, "body": "word " * 500} for title in ("Leeks", "Kale")])
    assert headings(lectern.read(path, "--section", "Kale")) == ["1 Kale"]


def test_order_repeats_and_the_spelling_of_numbers_survive(lectern, save):
    source = '{"z":1.10,"a":1e400,"z":123456789012345678901234567890,"m":-0.0,"n":NaN}'
    assert texts(lectern.export(save(source)))[0].replace("\n ", "") == source


def test_escapes_become_text_unless_they_are_unprintable(lectern, save):
    source = r'["caf\u00e9 \ud83c\udf31 a\/b \u0022 \u001b \ud800 \n \\u0041"]'
    expected = r'["café 🌱 a/b \" \u001b � \n \\u0041"]'
    assert texts(lectern.export(save(source))) == [expected]


@pytest.mark.parametrize("unit", ["A sentence. ", "é\x01\\", "x"])
def test_a_huge_string_is_split_into_strings(lectern, save, unit):
    pieces = texts(lectern.export(save({"text": unit * 20000})))
    assert len(pieces) > 3 and max(len(piece.encode()) for piece in pieces) < 6100
    assert "".join(map(json.loads, pieces)) == unit * 20000


def test_a_long_key_is_kept_in_full(lectern, save):
    key = "k" * 5000
    assert texts(lectern.export(save({key: {"a": 1}}))) == [f'"{key}"', '{"a":1}']


def random_value(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice([None, True, rng.random(), 'é"\\\n' * rng.randrange(40), [], {}])
    children = [random_value(rng, depth - 1) for _ in range(rng.randrange(1, 9))]
    return children if rng.random() < 0.5 else {f"k{n}": c for n, c in enumerate(children)}


@pytest.mark.parametrize("seed", range(8))
def test_blocks_are_json_and_hold_every_value_once(lectern, save, seed):
    rng = random.Random(seed)
    value = [random_value(rng, 5) for _ in range(4)]
    for root in (value, dict(zip("abcd", value, strict=True))):
        found = texts(lectern.export(save(root)))
        assert [leaf for text in found for leaf in leaves(json.loads(text))] == leaves(root)
        assert max(map(len, found)) < 8000


def test_cursors_yield_every_item_once(lectern, save):
    whole = "".join(follow(lectern, save(people(120)), budget=700))
    assert [whole.count(f'"name":"person{n}"') for n in range(120)] == [1] * 120


def test_nesting_is_limited(lectern, save):
    deepest = "[" * 512 + '"' + "x" * 9000 + '"' + "]" * 512
    assert "".join(texts(lectern.export(save(deepest)))).count("x") == 9000
    assert "limit of 512" in lectern.error("read", save("[" * 513 + "]" * 513))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('{\n "é": 1 2\n}', "line 2, column 8: after key and value"),
        ('{\n "a": [1,]\n}', "line 2, column 10: unallowed token"),
        ('[\n{"a": 1}\n{"a": 2}\n{"a": 3}\n]', "line 3, column 1: after array element"),
        ('{"a": "\\q"}', "line 1, column 8: inside a string"),
        ('{"a": [1, 2', "ends too soon, at line 1, column 12"),
    ],
)
def test_the_fault_in_broken_json_is_named_with_its_place(lectern, save, source, message):
    assert message in lectern.export(save(source))["warnings"][0]


def test_json_lines_come_a_record_a_line(lectern, save):
    records = people(100)
    document = lectern.export(save("".join(json.dumps(r) + "\r\n" for r in records), "a.jsonl"))
    assert [json.loads(line) for text in texts(document) for line in text.split("\n")] == records
    assert document["sections"][0]["number"].startswith("1-") and document["warnings"] == []


def test_a_bad_line_is_kept_with_a_warning(lectern, save):
    document = lectern.export(save('{"a": 1}\n\n{"a": oops\n{"a": 3}\n', "a.jsonl"))
    assert texts(document) == ['{"a":1}\n{"a": oops\n{"a":3}']
    assert document["warnings"] == ["Line 3 is not valid JSON, and is kept as text."]
