"""Tables in markup keep their spans, header rows and notes, and read well as Markdown."""

import pytest

from support.program import blocks
from support.replies import cursor_of

ROWS = """<thead><tr><th rowspan="2">Site</th><th rowspan="2">Year</th><th colspan="2">Mass</th>
</tr><tr><th>wet</th><th>dry</th></tr></thead>
<tbody><tr><td colspan="4">Uplands</td></tr>
<tr><td rowspan="2">North</td><td>2020</td><td>1.2</td><td>0.4</td></tr>
<tr><td>2021</td><td colspan="2">lost</td></tr></tbody>"""
TEI_ROWS = """<row role="label"><cell rows="2">Site</cell><cell rows="2">Year</cell>
<cell cols="2">Mass</cell></row><row><cell>wet</cell><cell>dry</cell></row>
<row><cell cols="4">Uplands</cell></row>
<row><cell rows="2">North</cell><cell>2020</cell><cell>1.2</cell><cell>0.4</cell></row>
<row><cell>2021</cell><cell cols="2">lost</cell></row>"""
CAPTION = "Table 1: Moss."
NOTE = "In grams."


def page(table):
    return f"<!doctype html><title>Moss</title><p>We weighed the moss.</p><table>{table}</table>"


SOURCES = {
    "html": page(f"<caption>{CAPTION}</caption><tfoot><tr><td>{NOTE}</td></tr></tfoot>{ROWS}"),
    "jats": f"""<article><front><article-meta/></front><body><table-wrap><caption><p>{CAPTION}</p>
</caption><table>{ROWS}</table><table-wrap-foot><p>{NOTE}</p></table-wrap-foot></table-wrap></body>
</article>""",
    "tei": f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><figure type="table">
<figDesc>{CAPTION}</figDesc><table>{TEI_ROWS}</table><note>{NOTE}</note></figure></body></text>
</TEI>""",
}


def table_of(lectern, source):
    found = blocks(lectern.export("-", stdin=source.encode()))
    (table,) = [block for block in found if block["type"] == "table"]
    return table


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_a_table_has_its_spans_head_and_notes(lectern, source):
    table = table_of(lectern, source)
    assert table["rows"] == [
        ["Site", "Year", "Mass", ""],
        ["", "", "wet", "dry"],
        ["Uplands", "", "", ""],
        ["North", "2020", "1.2", "0.4"],
        ["", "2021", "lost", ""],
    ]
    assert (table["header_rows"], table["notes"]) == (2, [NOTE])
    assert [tuple(span.values()) for span in table["cell_spans"]] == [
        (0, 0, 2, 1),
        (0, 1, 2, 1),
        (0, 2, 1, 2),
        (2, 0, 1, 4),
        (3, 0, 2, 1),
        (4, 2, 1, 2),
    ]
    assert table_of(lectern, source) == table  # from the library
    tei = lectern.run("export", "-", "--format=tei", stdin=source.encode()).stdout
    assert table_of(lectern, tei) == table


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_each_number_is_found_by_its_row_and_column_alone(lectern, source):
    assert (
        f"{CAPTION}\n\n"
        "| Site | Year | Mass / wet | Mass / dry |\n|---|---|---|---|\n"
        "| Uplands | | | |\n"
        "| North | 2020 | 1.2 | 0.4 |\n"
        "| North | 2021 | lost | lost |\n\n"
        f"{NOTE}"
    ) in lectern.read("-", "--mode=markdown", stdin=source.encode())


def test_a_markdown_table_has_a_header_row(lectern):
    table = table_of(lectern, "# Moss\n\n| a | b |\n|---|---|\n| 1 | 2 |\n")
    assert (table["rows"], table["header_rows"]) == ([["a", "b"], ["1", "2"]], 1)


def test_a_span_ends_with_its_group_and_counts_no_empty_row(lectern):
    rows = '<thead><tr><th rowspan="9">a<th>b</thead><tr><td rowspan="0">c<td>1<tr><tr><td>2'
    table = table_of(lectern, page(rows))
    assert table["rows"] == [["a", "b"], ["c", "1"], ["", "2"]]
    assert table["cell_spans"] == [{"row": 1, "column": 0, "rows": 2, "columns": 1}]


def test_the_rest_of_a_long_table_has_its_head_again(lectern, tmp_path):
    rows = "".join(f"<tr><td>site {n}<td>{n}.5" for n in range(200))
    path = tmp_path / "long.html"
    path.write_text(page(f"<tr><th>Site<th>Mass{rows}"))
    replies = [lectern.read(path, "--max-tokens=500")]
    while "Continue with" in replies[-1]:
        replies.append(lectern.read(path, "--max-tokens=500", "--cursor", cursor_of(replies[-1])))
    assert len(replies) > 2 and all("| Site | Mass |\n|---|---|" in reply for reply in replies)
    assert all("".join(replies).count(f"| site {n} | {n}.5 |") == 1 for n in range(200))


@pytest.mark.parametrize(
    "source", [page("").replace("moss.", "<s>8 kg</s>."), "# M\n\nA ~~8 kg~~."]
)
def test_struck_text_is_a_span_and_stays_marked_in_plain_text(lectern, source):
    (block,) = [b for b in blocks(lectern.export("-", stdin=source.encode())) if "spans" in b]
    (span,) = block["spans"]
    assert (span["type"], block["text"][span["start"] : span["end"]]) == ("struck", "8 kg")
    assert "~~8 kg~~" in lectern.read("-", "--mode=text", stdin=source.encode())
    assert "~~8 kg~~" in lectern.run("search", "kg").stdout
