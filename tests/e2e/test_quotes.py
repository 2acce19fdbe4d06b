"""Modes quotes, facts and verify."""

import random
import re

import pytest

from support import pdfs
from support.program import blocks
from support.servers import Reply

ITEM = re.compile(r"^- “(.*)”\n  confidence (\d\.\d\d) · (.*)$", re.MULTILINE)

MOSS = """# Moss on Stones

By Ada Example and Bo Sample of the Moss Society.

## Findings

We found that moss grows 40% faster on shaded stones, as Doe et al. (2019) saw in Fig. 3.
This means that moss grows 2 times as well in the north. Why does moss need 3 days of rain?
A cushion is a dense clump of moss.

Figure 1: Moss covers 12 stones in the valley.

## Care

Gardeners must water moss every morning. Watering did not harm the lichen.

Copyright 2024 The Moss Society, all rights reserved.

## Sources

Doe, J., Roe, K. (2019) Moss grows 5 times faster on stones.
"""


@pytest.fixture
def moss(tmp_path):
    (tmp_path / "moss.md").write_text(MOSS)
    return tmp_path / "moss.md"


def items(reply):
    return [(text, float(confidence), place) for text, confidence, place in ITEM.findall(reply)]


def texts(reply):
    return [text for text, _, _ in items(reply)]


def test_facts_stand_alone(lectern, moss):
    assert sorted(texts(lectern.read(moss, "--mode", "facts"))) == [
        "A cushion is a dense clump of moss.",
        "Gardeners must water moss every morning.",
        "Moss covers 12 stones in the valley.",
        "We found that moss grows 40% faster on shaded stones, as Doe et al. (2019) saw in Fig. 3.",
    ]


def test_a_sentence_that_adds_nothing_is_left_out(lectern):
    text = b"Moss grows faster on shaded stones.\n\nOn shaded stones, moss grows faster.\n"
    assert len(items(lectern.read("-", "--mode", "quotes", stdin=text))) == 1


def test_query_section_and_max_items_narrow(lectern, moss):
    water = ["Gardeners must water moss every morning."]
    assert texts(lectern.read(moss, "--mode=facts", "--query=gardeners")) == water
    assert texts(lectern.read(moss, "--mode=facts", "--section=Care")) == water
    assert len(items(lectern.read(moss, "--mode=quotes", "--max-items=2"))) == 2


def test_confidence_is_absolute(lectern, moss):
    def ask(query):
        return lectern.read(moss, "--mode", "quotes", "--query", query)

    _, confidence, place = items(ask("dense cushion"))[0]
    assert confidence > 0.9 and place.startswith("Findings · lectern:")
    partly = ask("the price of a cushion")
    assert items(partly)[0][1] < 0.5 and "only weakly" in partly
    absent = ask("moss in quantum computers with photon qubits")
    assert "Nothing relevant" in absent and "quantum" in absent and not items(absent)


def test_a_pdf_gives_pages_and_links_to_them(lectern, server):
    server.on("/a.pdf", Reply(pdfs.plain(3)))
    url = f"{server.origin}/a.pdf"
    found = items(lectern.read(url, "--mode", "quotes", "--pages", "2"))
    assert found and all(place == f"p. 2 · {url}#page=2" for _, _, place in found)
    reply = lectern.read(url, "--mode", "verify", "--query", "this is page 3")
    assert "**Exact.**" in reply and f"At: p. 3 · {url}#page=3" in reply
    reply = lectern.read(url, "--mode", "verify", "--query", "this is page 3", "--pages", "1")
    assert "**Near, not exact.**" in reply


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("moss on stones", "At: Title"),
        ("in the valley. Care", "**Exact.**"),
        ("WATERING did not … the lichen", "> Watering did not harm the lichen."),
        ("Watering did harm the lichen", "**Negation:** the quotation leaves out “not”"),
        ("moss grows 4.0% faster on shaded", "**Number:** the document has “40”, not “4.0”"),
        ("Bees prefer blue flowers", "**Absent.**"),
    ],
)
def test_verify(lectern, moss, query, expected):
    assert expected in lectern.read(moss, "--mode", "verify", "--query", query)


def test_verify_needs_a_query(lectern, moss):
    assert "--query" in lectern.error("read", moss, "--mode", "verify", status=2)


@pytest.mark.parametrize("seed", range(6))
def test_every_quote_and_fact_is_in_its_source(lectern, tmp_path, seed):
    rng = random.Random(seed)
    words = ["moss", "stone", "is", "must", "grows", "rain", "naïve", "苔", "not"]
    words += ["3.5", "12%", "e.g.", "al.", "Fig.", "(wet)", "“dry”"]

    def sentence():
        body = " ".join(rng.choices(words, k=rng.randint(5, 25)))
        return f"Plot{rng.randrange(99)} {body} end{rng.choice(['.', '!', '.”', '...', '。'])}"

    paragraphs = [" ".join(sentence() for _ in range(rng.randint(1, 20))) for _ in range(8)]
    path = tmp_path / "plots.md"
    path.write_text("# Plots\n\n" + "\n\n".join(paragraphs))
    source = [block["text"] for block in blocks(lectern.export(path))]
    for mode in ("quotes", "facts"):
        for query in ([], ["--query", "moss rain"]):
            budget = rng.choice([300, 1000, 6000])
            reply = lectern.read(path, "--mode", mode, "--max-tokens", budget, *query)
            assert texts(reply) and len(reply) < 5 * budget
            assert all(any(text in block for block in source) for text in texts(reply))
            assert "**Exact" in lectern.read(path, "--mode=verify", "--query", texts(reply)[0])
