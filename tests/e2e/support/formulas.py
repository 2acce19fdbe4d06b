"""Random formulas, a paper that prints them, and the tree that LaTeX stands for."""

import random
import re

from .program import blocks

LETTERS = "abcdfghijkmnpqrstuvwxyzABCEFGHKLMNPRSTUVWXYZ"
GREEK = "alpha beta gamma delta epsilon varepsilon eta theta lambda mu nu xi pi rho sigma tau phi "
GREEK += "varphi chi psi omega Gamma Delta Theta Lambda Sigma Phi Psi Omega ell infty"
BINARY = r"+ - + - \times \cdot \pm \cup \cap \otimes \oplus \circ \wedge \div"
RELATIONS = r"= = < > \le \ge \ne \approx \sim \equiv \in \notin \subseteq \to \mapsto \propto"
RELATIONS += r" \cong \implies \ll \not\equiv"
ACCENTS = "hat bar tilde dot ddot vec check"
BRACKETS = [("(", ")"), ("[", "]"), (r"\{", r"\}"), ("|", "|"), (r"\|", r"\|")]
BRACKETS += [(r"\langle ", r"\rangle "), (r"\lfloor ", r"\rfloor ")]

FONTS = {
    "computer-modern": ("pdflatex", r"\usepackage{amssymb,bm}"),
    "latin-modern": ("pdflatex", r"\usepackage[T1]{fontenc}\usepackage{lmodern,amssymb,bm}"),
    "times": ("pdflatex", r"\usepackage{txfonts,bm}"),
    "times-text": ("pdflatex", r"\usepackage{times,amssymb,bm}"),
    "palatino": ("pdflatex", r"\usepackage{mathpazo,amssymb,bm}"),
    "palatino-px": ("pdflatex", r"\usepackage{pxfonts,bm}"),
    "opentype": ("lualatex", r"\usepackage{unicode-math}\setmathfont{latinmodern-math.otf}"),
}


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, words):
        return self.random.choice(words.split())

    def letter(self):
        return self.random.choice(LETTERS)

    def symbol(self):
        makers = [
            self.letter,
            lambda: f"\\{self.pick(GREEK)} ",
            lambda: f"\\{self.pick('mathcal mathbb')}{{{self.pick('A C E F N R S')}}}",
            lambda: f"\\{self.pick('mathbf mathfrak')}{{{self.pick('a g p v A S')}}}",
            lambda: f"\\{self.pick(ACCENTS)}{{{self.letter()}}}",
        ]
        return self.random.choices(makers, [10, 4, 1, 1, 1])[0]()

    def small(self, depth):
        """What a script or a limit holds."""
        if self.random.random() < 0.6:
            return self.random.choice([self.letter(), str(self.random.randrange(1, 30))])
        inner = self.scripted(depth - 1) if depth > 0 else self.symbol()
        return inner + self.pick("+ - ,") + self.symbol()

    def scripted(self, depth):
        marks = self.random.choice(["_", "^", "_^"])
        return self.symbol() + "".join(f"{mark}{{{self.small(depth)}}}" for mark in marks)

    def bracketed(self, depth, display):
        left, right = self.random.choice(BRACKETS)
        body = self.sum(depth - 1, display)
        tall = rf"\left{left}{body}\right{right}" if display else f"{left}{body}{right}"
        return tall + self.random.choice(["", "", "^{2}", f"_{{{self.letter()}}}"])

    def operator(self, depth, display):
        name = self.pick(r"\sum \prod \int \bigcup \max \lim")
        lower = f"{self.letter()}={self.small(0)}"
        upper = "" if name in (r"\max", r"\lim") else f"^{{{self.small(0)}}}"
        return f"{name}_{{{lower}}}{upper} {self.factor(depth - 1, display)}"

    def matrix(self, depth, _):
        name = self.pick("pmatrix bmatrix vmatrix cases")
        rows, columns = (
            self.random.randint(2, 3),
            2 if name == "cases" else self.random.randint(2, 3),
        )
        grid = [
            "&".join(self.factor(min(depth - 1, 1), False) for _ in range(columns))
            for _ in range(rows)
        ]
        return rf"\begin{{{name}}}" + r"\\ \relax ".join(grid) + rf"\end{{{name}}}"

    def factor(self, depth, display):
        def part():
            return self.sum(depth - 1, False)

        makers = {
            self.symbol: 5,
            lambda: self.scripted(1): 5,
            lambda: f"{self.random.randrange(2, 99)}{self.symbol()}": 1,
            lambda: f"{self.letter()}'({self.symbol()})": 1,
        }
        if depth > 0:
            makers |= {
                lambda: rf"\frac{{{part()}}}{{{part()}}}": 3,
                lambda: rf"\sqrt{self.random.choice(['', '', '[3]'])}{{{part()}}}": 2,
                lambda: rf"\overline{{{self.letter()}+{part()}}}": 0.5,
                lambda: rf"\binom{{{self.symbol()}}}{{{self.symbol()}}}": 0.5,
                lambda: rf"\{self.pick('log exp sin det')}({part()})": 1,
                lambda: self.bracketed(depth, display): 3,
                lambda: self.operator(depth, display): 2,
            }
        if depth > 1 and display:
            makers |= {
                lambda: self.matrix(depth, display): 1.5,
                lambda: rf"\underbrace{{{self.letter()}+{part()}}}_{{{self.small(0)}}}": 0.7,
            }
        return self.random.choices(list(makers), list(makers.values()))[0]()

    def sum(self, depth, display):
        terms = [self.factor(depth, display) for _ in range(self.random.choice([1, 1, 2]))]
        return f" {self.pick(BINARY)} ".join(terms)

    def formula(self, display):
        depth = 2 if display else 1
        return f"{self.factor(1, display)} {self.pick(RELATIONS)} {self.sum(depth, display)}"


def random_formulas(seed, count):
    """`count` pairs of an inline formula and a displayed one."""
    generator = Generator(seed)
    return [(generator.formula(False), generator.formula(True)) for _ in range(count)]


FIXTURES = {font: random_formulas(1, 24) for font in ("computer-modern", "palatino", "opentype")}


def paper(font, pairs):
    """The TeX of a paper with a paragraph for each pair."""
    body = []
    for index, (inline, display) in enumerate(pairs):
        if index % (len(pairs) // 3) == 0:
            body.append(rf"\section{{Stones of Week {index + 1}}}")
        body.append(
            rf"Case{index} starts from ${inline}$ which holds for every stone beside the river, "
            rf"and by the same reasoning as before it leads to\begin{{equation}}{display}"
            r"\end{equation}whatever the season and the slope of the northern bank may be."
        )
    return (
        rf"\documentclass{{article}}\usepackage[margin=2cm]{{geometry}}\usepackage{{amsmath}}"
        rf"{FONTS[font][1]}\title{{Formulas for Moss on Stones}}\author{{Ada Example}}\date{{}}"
        r"\begin{document}\maketitle " + "\n\n".join(body) + r"\end{document}"
    )


TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|\S")
IGNORED = (r"\left", r"\right", r"\relax")
SYNONYMS = {r"\widehat": r"\hat", r"\widetilde": r"\tilde", r"\mid": "|", r"\neq": r"\ne"}


def tree(latex):
    """Nested lists that two spellings of one formula have in common."""
    tokens = [SYNONYMS.get(t, t) for t in TOKEN.findall(latex) if t not in IGNORED][::-1]

    def item():
        token = tokens.pop()
        return row() if token == "{" else [token]

    def row():
        items = []
        while tokens and tokens[-1] != "}":
            if tokens[-1] in "_^":
                script = (tokens.pop(), item())
                is_late = script[0] == "_" and bool(items) and items[-1][0] == "^"
                items.insert(len(items) - is_late, script)
            elif tokens[-1] == "{":
                items += filter(None, [item()])
            else:
                items += item()
        del tokens[-1:]
        return items

    return row()


def misread(document, pairs):
    """(source, what was read) for each formula that does not come back as the same tree."""
    found = {}
    index = None
    for block in blocks(document):
        text = block["text"].encode()
        if case := re.search(rb"Case(\d+) ", text):
            index = int(case[1])
            spans = [s for s in block.get("spans", []) if s["type"] == "math"]
            found[index, 0] = " ; ".join(text[s["start"] : s["end"]].decode() for s in spans)
        if block["type"] == "formula":
            found[index, 1] = block["text"]
    return [
        (source, found.get((index, kind), ""))
        for index, pair in enumerate(pairs)
        for kind, source in enumerate(pair)
        if tree(source) != tree(found.get((index, kind), ""))
    ]
