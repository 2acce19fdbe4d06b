"""Compares what lectern read of a manuscript with the manuscript."""

import re

from support.program import blocks, sections

APPARATUS = {"abstract", "contents", "references", "bibliography"}
# For each manuscript. Unnumbered run-in headings among numbered ones are read as paragraphs.
FLOORS = {"title": 1, "authors": 1, "abstract": 1, "tree": 0.9, "references": 1, "links": 0.95}


def key(text):
    return re.sub(r"[^a-z0-9]", "", (text or "").lower())


def tree_of(document):
    found = [(depth, key(section["title"])) for depth, section in sections(document)]
    return [(depth, title) for depth, title in found if title and title not in APPARATUS]


def is_linked(document, claim, title):
    """Whether the paragraph with a claim cites the entry of a title, or of its first author."""
    entries = {entry["id"]: key(entry["raw"]) for entry in document["references"]}
    return any(
        title in entries[citation["reference"]]
        for block in blocks(document)
        if key(claim) in key(block["text"])
        for citation in block["citations"]
    )


def marks(document, paper):
    """Shares from 0 to 1. Some styles print no titles, so entries are known by their years."""
    wanted, found = [(d, key(t)) for d, t in paper.headings], tree_of(document)
    years = {entry["title"]: str(entry["year"]) for entry in paper.entries}
    links = [is_linked(document, claim, years[title]) for claim, title in paper.cited]
    authors = [key(author["given"]) + "," + key(author["family"]) for author in document["authors"]]
    read = {
        (e["year"], key(e["authors"][0]["family"])) for e in document["references"] if e["authors"]
    }
    made = {(entry["year"], key(entry["author"].split(",")[0])) for entry in paper.entries}
    return {
        "title": key(document["title"]) == key(paper.title),
        "authors": authors == [f"{key(given)},{key(family)}" for given, family in paper.authors],
        "abstract": key(document["abstract"]) == key(paper.abstract),
        "tree": 2 * len(set(wanted) & set(found)) / (len(wanted) + len(found))
        if wanted or found
        else 1,
        "references": 2 * len(read & made) / (len(document["references"]) + len(made)),
        "links": sum(links) / len(links),
    }
