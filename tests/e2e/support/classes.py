"""How each LaTeX class wants a manuscript, and the matrix of classes, options and styles."""

from dataclasses import dataclass

from support.manuscripts import ESSAY, LETTER, STUDY, THEORY, Manuscript

PLACE = "Department of Botany, University of Exampleton"
ABSTRACT = r"\begin{abstract}<abstract>\end{abstract}"
BEGIN, TITLE, MAKE = r"\begin{document}", r"\title{<title>}", r"\maketitle"
AUTHORS = r"\author{<and>}"

# The front matter, and then what is repeated for each author in place of <each>.
FRONTS = {
    "plain": (TITLE + AUTHORS + r"\date{}" + BEGIN + MAKE + ABSTRACT, ""),
    "list": (TITLE + rf"\author{{<list>\\ {PLACE}}}" + BEGIN + MAKE + ABSTRACT, ""),
    "before": (
        BEGIN + TITLE + "<each>" + ABSTRACT + MAKE,
        rf"\author{{<name>}}\address{{{PLACE}}}",
    ),
    "revtex": (
        BEGIN + TITLE + "<each>" + ABSTRACT + MAKE,
        rf"\author{{<name>}}\affiliation{{{PLACE}}}",
    ),
    "aastex": (BEGIN + TITLE + "<each>" + ABSTRACT, rf"\author{{<name>}}\affiliation{{{PLACE}}}"),
    "achemso": (TITLE + "<each>" + BEGIN + ABSTRACT, rf"\author{{<name>}}\affiliation{{{PLACE}}}"),
    "elsevier": (
        BEGIN
        + r"\begin{frontmatter}"
        + TITLE
        + rf"<each>\address[a]{{{PLACE}}}"
        + ABSTRACT
        + r"\end{frontmatter}",
        r"\author[a]{<name>}",
    ),
    "acm": (
        BEGIN + TITLE + "<each>" + ABSTRACT + MAKE,
        r"\author{<name>}"
        r"\affiliation{\institution{University of Exampleton}\city{Leeds}\country{UK}}",
    ),
    "ieee": (
        BEGIN + TITLE + r"\author{<each>}" + MAKE + ABSTRACT,
        r"\IEEEauthorblockN{<name>}\IEEEauthorblockA{University of Exampleton}<more>",
    ),
    "llncs": (BEGIN + TITLE + AUTHORS + rf"\institute{{{PLACE}}}" + MAKE + ABSTRACT, ""),
    "apa": (
        TITLE
        + r"\shorttitle{Moss}\author{<list>}"
        + rf"\affiliation{{{PLACE}}}\abstract{{<abstract>}}"
        + BEGIN
        + MAKE,
        "",
    ),
    "jmlr": (
        TITLE + rf"\author{{<each>\\ \addr {PLACE}}}" + BEGIN + MAKE + ABSTRACT,
        r"\Name{<name>}<more>",
    ),
    "book": (
        TITLE
        + AUTHORS
        + r"\date{}"
        + BEGIN
        + MAKE
        + r"\chapter*{Abstract}<abstract>\tableofcontents",
        "",
    ),
}

SPACED = r"\usepackage{setspace}\doublespacing\usepackage{lineno}\linenumbers"
UNNUMBERED = r"\setcounter{secnumdepth}{0}"
NATBIB = r"\usepackage{natbib}"
TIMES, PALATINO = r"\usepackage{mathptmx}", r"\usepackage{mathpazo}"
SANS = r"\usepackage{helvet}\renewcommand\familydefault{\sfdefault}"
SMALL_HEADS = (
    r"\usepackage{titlesec}\titleformat*{\section}{\bfseries\MakeUppercase}"
    r"\titleformat*{\subsection}{\bfseries}\titleformat*{\subsubsection}{\itshape}"
)


@dataclass
class Setting:
    name: str
    options: str
    front: str
    style: str  # of the bibliography; empty if the class chooses
    manuscript: Manuscript
    preamble: str = ""
    cite: str = "cite"

    def __str__(self):
        return (
            "-".join([self.name, *self.options.split(","), self.style])
            .replace("--", "-")
            .strip("-")
        )

    def source(self):
        paper = self.manuscript
        front, each = FRONTS[self.front]
        names = [" ".join(author) for author in paper.authors]
        for mark, text in {
            "<title>": paper.title,
            "<abstract>": paper.abstract,
            "<and>": r" \and ".join(names),
            "<list>": " and ".join(filter(None, [", ".join(names[:-1]), names[-1]])),
            "<each>": "".join(each.replace("<name>", name) for name in names)
            .removesuffix("<more>")
            .replace("<more>", r" \and "),
        }.items():
            front = front.replace(mark, text)
        levels = ["chapter", "section", "subsection", "subsubsection"][self.front != "book" :]
        heads = [rf"\{levels[depth - 1]}{{{title}}}" for depth, title in paper.headings]
        body = [
            "\n\n".join([head, *paragraphs])
            for head, paragraphs in zip(
                heads or [""] * len(paper.paragraphs), paper.paragraphs, strict=True
            )
        ]
        return "\n".join(
            [
                rf"\documentclass[{self.options}]{{{self.name}}}{self.preamble}",
                rf"\newcommand\CITE[1]{{\{self.cite}{{#1}}}}",
                front,
                "\n\n".join(body),
                r"\nocite{*}" + rf"\bibliographystyle{{{self.style}}}" * bool(self.style),
                r"\bibliography{works}\end{document}",
            ]
        )


MATRIX = [
    Setting("article", "", "plain", "plain", STUDY),
    Setting("article", "twocolumn", "list", "apalike", ESSAY, UNNUMBERED + TIMES),
    Setting("article", "12pt", "list", "vancouver", STUDY, SPACED + UNNUMBERED + SMALL_HEADS),
    Setting("scrartcl", "", "plain", "alpha", THEORY),
    Setting("revtex4-2", "aps,prl,twocolumn", "revtex", "", LETTER),
    Setting("revtex4-2", "aps,prb,reprint", "revtex", "", STUDY),
    Setting("revtex4-2", "aps,preprint,linenumbers", "revtex", "", THEORY),
    Setting("achemso", "", "achemso", "", STUDY),
    Setting("elsarticle", "preprint,12pt", "elsevier", "elsarticle-num", THEORY),
    Setting("elsarticle", "5p,authoryear", "elsevier", "elsarticle-harv", STUDY, cite="citep"),
    Setting("elsarticle", "review", "elsevier", "elsarticle-num", ESSAY, SPACED + UNNUMBERED),
    Setting("llncs", "", "llncs", "splncs04", STUDY),
    Setting("acmart", "sigconf", "acm", "ACM-Reference-Format", STUDY),
    Setting("acmart", "acmsmall", "acm", "ACM-Reference-Format", THEORY),
    Setting("acmart", "manuscript,review", "acm", "ACM-Reference-Format", ESSAY),
    Setting("mnras", "usenatbib", "list", "mnras", STUDY, cite="citep"),
    Setting("IEEEtran", "conference", "ieee", "IEEEtran", STUDY),
    Setting("IEEEtran", "journal,compsoc", "list", "IEEEtran", THEORY),
    Setting("IEEEtran", "draftcls,onecolumn", "list", "ieeetr", ESSAY),
    Setting("apa7", "man", "apa", "apalike", STUDY, NATBIB, "citep"),
    Setting("amsart", "", "before", "amsplain", THEORY),
    Setting("amsart", "12pt", "before", "amsalpha", STUDY, PALATINO),
    Setting("aastex631", "twocolumn", "aastex", "aasjournal", STUDY, cite="citep"),
    Setting("spie", "", "list", "spiebib", THEORY),
    Setting("aastex631", "manuscript,linenumbers", "aastex", "aasjournal", THEORY, cite="citep"),
    Setting("report", "", "book", "unsrt", STUDY),
    Setting("book", "11pt", "book", "plainnat", THEORY, NATBIB, "citep"),
    Setting("memoir", "", "book", "abbrv", ESSAY),
    Setting("scrreprt", "", "book", "unsrt", ESSAY, PALATINO),
    Setting("article", "11pt", "plain", "naturemag", LETTER, SANS),
    Setting("apa7", "doc", "apa", "apalike", ESSAY, NATBIB, "citep"),
    Setting("jmlr", "", "jmlr", "", THEORY, cite="citep"),
    Setting("smfart", "english", "before", "unsrt", THEORY),
    Setting("paper", "", "plain", "acm", STUDY),
    Setting("artikel3", "", "plain", "abbrvnat", ESSAY, NATBIB + UNNUMBERED, "citep"),
    Setting("ascelike", "Journal", "list", "", STUDY),
    Setting("proc", "", "plain", "abbrv", STUDY, TIMES + UNNUMBERED),
    Setting("amsproc", "", "before", "amsplain", ESSAY, UNNUMBERED),
    Setting(
        "extarticle",
        "9pt,twocolumn",
        "list",
        "unsrtnat",
        STUDY,
        NATBIB + SANS + UNNUMBERED + SMALL_HEADS,
        "citep",
    ),
    Setting(
        "tufte-handout",
        "nobib",
        "plain",
        "plain",
        Manuscript("Stones in the Margin", ESSAY.authors, ESSAY.headings),
    ),
    Setting("revtex4-2", "aip,jcp,reprint", "revtex", "", ESSAY),
    Setting("artikel1", "", "plain", "siam", THEORY, TIMES),
    Setting("scrbook", "", "book", "alpha", STUDY, UNNUMBERED),
    Setting("IEEEconf", "", "plain", "ieeetr", ESSAY),
]

# These are kept as PDFs, for the tests that need no TeX.
FIXTURES = [MATRIX[i] for i in (1, 2, 4, 5, 9, 12, 15, 16, 20, 22, 26, 38)]
