"""Seeded random tables, and the sources that set them in a paper."""

import random
from dataclasses import dataclass, field

from office import office_document, office_paragraph, office_style
from support.pdfs import prose

STYLES = ("three-rules", "boxed", "every-row", "no-rules", "shaded")
NOUNS = [
    "moss",
    "stone",
    "river",
    "sample",
    "field",
    "layer",
    "shade",
    "growth",
    "water",
    "season",
    "slope",
    "record",
    "height",
    "cover",
    "spore",
    "lichen",
    "granite",
    "mortar",
    "rainfall",
    "transect",
    "quadrat",
    "survey",
]
LINKS = ["of", "and", "in", "with", "near", "after", "under"]


@dataclass
class Table:
    rows: list
    head_rows: int
    wrapped: set  # the columns of a fixed width
    spans: dict = field(default_factory=dict)  # (row, column) -> (rows, columns)
    align: str = "r"
    is_long: bool = False

    def covered(self, row, column):
        """The place of the spanning cell that covers another place, if one does."""
        for (top, left), (rows, columns) in self.spans.items():
            inside = top <= row < top + rows and left <= column < left + columns
            if inside and (top, left) != (row, column):
                return top, left
        return None


def phrase(rng, least, most):
    words = [
        rng.choice(LINKS if i % 3 == 2 else NOUNS) for i in range(rng.randint(least, most) - 1)
    ]
    return " ".join([*words, rng.choice(NOUNS)]).capitalize()


VALUES = (
    lambda rng: str(rng.randint(1, 9999)),
    lambda rng: f"{rng.uniform(0, 100):.1f}",
    lambda rng: f"{rng.random():.3f}",
    lambda rng: f"{rng.randint(1, 99)} ({rng.uniform(0, 99):.1f})",
    lambda rng: f"{rng.uniform(0, 50):.1f} ± {rng.uniform(0, 5):.1f}",
    lambda rng: rng.choice(["Yes", "No", "Partly"]),
)


def random_table(rng):
    kind = rng.choice(["plain", "heads", "groups", "labels", "texts", "long"])
    values = 4 if kind == "heads" else rng.randint(1, 2) if kind == "texts" else rng.randint(2, 4)
    makers = [lambda rng: phrase(rng, 1, 7 if kind == "labels" else 2)]
    makers += [rng.choice(VALUES) for _ in range(values)]
    wrapped = {0} if kind == "labels" else set()
    if kind == "texts":
        wrapped = {rng.randint(1, len(makers))}
        makers.insert(min(wrapped), lambda rng: phrase(rng, 2, 14))
    height = rng.randint(55, 70) if kind == "long" else rng.randint(3, 9)
    rows = [[word.capitalize() for word in rng.sample(NOUNS, len(makers))]]
    rows += [[make(rng) for make in makers] for _ in range(height)]
    table = Table(rows, 1, wrapped, align=rng.choice("lcr"), is_long=kind == "long")
    if kind == "heads":
        widths = rng.choice([(2, 2), (4,), (2, 2)])
        rows.insert(0, [""] * len(makers))
        table.head_rows = 2
        for i, width in enumerate(widths):
            rows[0][1 + i * width] = phrase(rng, 1, 2)
            table.spans[0, 1 + i * width] = (1, width)
    if kind == "groups":
        size = rng.randint(2, 3)
        rows[1:] = [[make(rng) for make in makers] for _ in range(size * rng.randint(2, 3))]
        for i, row in enumerate(rows):
            row.insert(0, rng.choice(NOUNS).capitalize() if i == 0 or i % size == 1 else "")
            if i % size == 1:
                table.spans[i, 0] = (size, 1)
    return table


def random_tables(seed, count):
    rng = random.Random(seed)
    return [random_table(rng) for _ in range(count)]


def latex_cell(table, style, row, column):
    text = table.rows[row][column].replace("±", r"$\pm$")
    rows, columns = table.spans.get((row, column), (1, 1))
    if columns > 1:
        return rf"\multicolumn{{{columns}}}{{c{'|' * (style == 'boxed')}}}{{{text}}}"
    return rf"\multirow{{{rows}}}{{*}}{{{text}}}" if rows > 1 and style != "shaded" else text


def latex_rule(table, style, row):
    """The rule under a row."""
    last, width = row + 1 == len(table.rows), len(table.rows[0])
    if style in ("boxed", "every-row"):
        return rf"\cline{{2-{width}}}" if not last and table.covered(row + 1, 0) else r"\hline"
    if style != "three-rules":
        return ""
    if last or row + 1 == table.head_rows:
        return r"\bottomrule" if last else r"\midrule"
    spans = [(c, size[1]) for (r, c), size in table.spans.items() if r == row and size[1] > 1]
    return "".join(rf"\cmidrule(lr){{{c + 1}-{c + columns}}}" for c, columns in spans)


def latex_table(table, style, number):
    width = len(table.rows[0])
    aligns = ["p{3.4cm}" if c in table.wrapped else table.align if c else "l" for c in range(width)]
    spec = f"|{'|'.join(aligns)}|" if style == "boxed" else "".join(aligns)
    lines = []
    for r in range(len(table.rows)):
        places = [c for c in range(width) if (table.covered(r, c) or (-1,))[0] != r]
        shade = r"\rowcolor{black!12}" if style == "shaded" and r % 2 == 0 else ""
        cells = " & ".join(latex_cell(table, style, r, c) for c in places)
        lines.append(rf"{shade}{cells} \\ {latex_rule(table, style, r)}")
    top = {"three-rules": r"\toprule", "boxed": r"\hline", "every-row": r"\hline"}.get(style, "")
    caption = r"\caption{What we counted on the stones.}"
    if table.is_long:
        repeat = rf"\endfirsthead {top} {lines[0]} \endhead" if number % 2 else ""
        body = "\n".join([rf"{caption}\\ {top}", lines[0], repeat, *lines[1:]])
        return rf"\begin{{longtable}}{{{spec}}}{body}\end{{longtable}}"
    body = "\n".join([rf"\begin{{tabular}}{{{spec}}}{top}", *lines, r"\end{tabular}"])
    return rf"\begin{{table}}[H]\centering\small {caption}\smallskip {body}\end{{table}}"


def as_latex(tables, style):
    parts = [
        r"\documentclass{article}\usepackage[margin=3cm]{geometry}\usepackage[table]{xcolor}",
        r"\usepackage{booktabs,multirow,longtable,float}\title{Moss on Stones}\author{Ada Example}",
        r"\date{}\begin{document}\maketitle",
    ]
    for number, table in enumerate(tables):
        parts += [r"\section{Counts}" * (number % 8 == 0), prose(number)]
        parts += [latex_table(table, style, number), prose(number + len(tables))]
    return "\n\n".join([*parts, r"\end{document}"])


def office_styles():
    def paragraph(name, size, layout, weight="normal"):
        text = f'fo:font-size="{size}pt" fo:font-weight="{weight}"'
        return office_style(name, "paragraph", paragraph=layout, text=text)

    def cell(name, attributes):
        return office_style(name, "table-cell", table_cell=f'fo:padding="2pt" {attributes}')

    line = '"0.5pt solid #000000"'
    spaced = 'fo:margin-top="12pt" fo:margin-bottom="6pt"'
    return [
        paragraph("title", 18, spaced, "bold"),
        paragraph("heading", 13, spaced, "bold"),
        paragraph("body", 11, spaced),
        paragraph("caption", 10, f'{spaced} fo:keep-with-next="always"'),
        *(
            paragraph(key, 10, f'fo:text-align="{align}"')
            for key, align in zip("lcr", ("start", "center", "end"), strict=True)
        ),
        cell("bare", ""),
        cell("box", f"fo:border={line}"),
        cell("over", f"fo:border-top={line}"),
        cell("under", f"fo:border-bottom={line}"),
        cell("both", f"fo:border-top={line} fo:border-bottom={line}"),
        cell("shade", 'fo:background-color="#dddddd"'),
        office_style("row", "table-row", table_row='fo:keep-together="always"'),
    ]


def office_border(table, style, row, column):
    if style != "three-rules":
        shade = "shade" if style == "shaded" and row % 2 == 0 else "bare"
        return {"boxed": "box", "every-row": "both"}.get(style, shade)
    rows, columns = table.spans.get((row, column), (1, 1))
    under = row + rows in (table.head_rows, len(table.rows)) or columns > 1
    return ("both" if under else "over") if row == 0 else "under" if under else "bare"


def office_cell(table, style, row, column):
    if table.covered(row, column):
        return "<table:covered-table-cell/>"
    rows, columns = table.spans.get((row, column), (1, 1))
    align = "c" if columns > 1 else "l" if column == 0 or column in table.wrapped else table.align
    return (
        f'<table:table-cell table:style-name="{office_border(table, style, row, column)}" '
        f'table:number-rows-spanned="{rows}" table:number-columns-spanned="{columns}">'
        f"{office_paragraph(align, table.rows[row][column])}</table:table-cell>"
    )


def office_table(table, style, number):
    width = len(table.rows[0])
    rows = [
        '<table:table-row table:style-name="row">'
        + "".join(office_cell(table, style, r, c) for c in range(width))
        + "</table:table-row>"
        for r in range(len(table.rows))
    ]
    if number % 2:
        head = "".join(rows[: table.head_rows])
        rows[: table.head_rows] = [f"<table:table-header-rows>{head}</table:table-header-rows>"]
    columns = f'<table:table-column table:number-columns-repeated="{width}"/>'
    return f"<table:table>{columns}{''.join(rows)}</table:table>"


def as_office(tables, style):
    body = [office_paragraph("title", "Moss on Stones"), office_paragraph("body", "Ada Example")]
    for number, table in enumerate(tables):
        if number % 8 == 0:
            body.append(office_paragraph("heading", f"{number // 8 + 1} Counts"))
        body += [
            office_paragraph("body", prose(number)),
            office_paragraph("caption", f"Table {number + 1}: What we counted on the stones."),
            office_table(table, style, number),
            office_paragraph("body", prose(number + len(tables))),
        ]
    return office_document(office_styles(), body)


def filled(rows, spans, head_rows):
    """Each column's heads, joined, and then the other rows, with a span's text in all its places.
    Nothing shows how far down a label reaches that is set at the top of its rows."""
    rows = [list(row) for row in rows]
    for (top, left), (_, columns) in spans.items():
        rows[top][left : left + columns] = [rows[top][left]] * columns
    heads = [" ".join(filter(None, column)) for column in zip(*rows[:head_rows], strict=True)]
    return [heads, *rows[head_rows:]]


def misread(document, tables):
    """A description of each table that does not read back as it was made."""
    blocks = [block for section in document["sections"] for block in section["blocks"]]
    found = {block.get("label"): block for block in blocks if block["type"] == "table"}
    wrong = []
    for number, table in enumerate(tables, 1):
        block = found.get(f"Table {number}", {})
        spans = {
            (span["row"], span["column"]): (span["rows"], span["columns"])
            for span in block.get("cell_spans", [])
        }
        ours = filled(block.get("rows", []), spans, block.get("header_rows", 0))
        made = filled(table.rows, table.spans, table.head_rows)
        if ours != made:
            pairs = zip([*made, None], [*ours, None], strict=False)
            wanted, got = next(pair for pair in pairs if pair[0] != pair[1])
            wrong.append(f"Table {number}, p. {block.get('page')}: {wanted} read as {got}")
    return wrong
