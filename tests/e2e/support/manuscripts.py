"""Made-up manuscripts, whose source is the truth about their structure."""

import random
from dataclasses import dataclass

SUBJECTS = [
    "the moss",
    "each sample",
    "the lichen",
    "our survey",
    "the older wall",
    "a shaded stone",
    "the second season",
    "this estimate",
    "the river bank",
    "every transect",
    "the measured cover",
    "a simple model",
]
VERBS = [
    "depends on",
    "was compared with",
    "changes little with",
    "agrees with",
    "is explained by",
    "responds to",
    "was recorded along with",
    "hardly affects",
    "follows from",
    "is consistent with",
]
OBJECTS = [
    "the amount of rainfall",
    "the age of the mortar",
    "the distance from the water",
    "its exposure to wind",
    "the roughness of the surface",
    "earlier observations",
    "the length of the growing season",
    "the direction that it faces",
    "the acidity of the runoff",
    "the number of spores in the air",
]
OPENINGS = [
    "",
    "",
    "",
    "In general ",
    "As expected ",
    "In the northern valleys ",
    "Over several years ",
]
FAMILIES = [
    "Alder",
    "Birchwood",
    "Cedarholm",
    "Dunmore",
    "Elmsley",
    "Fernandez",
    "Gorse",
    "Hawthorne",
    "Ivanova",
    "Juniper",
    "Kowalski",
    "Larchmont",
    "Mossberg",
    "Nakamura",
    "Oakes",
    "Petrov",
    "Quince",
    "Rowan",
    "Sedgwick",
    "Thistle",
]
GIVENS = ["Ada", "Boris", "Clara", "David", "Elena", "Farid", "Grace", "Hugo", "Iris", "Jonas"]
JOURNALS = ("Journal of Field Botany", "Stone Letters", "Annals of Applied Bryology")


@dataclass
class Manuscript:
    title: str
    authors: list  # (given, family)
    headings: list  # (depth, title)

    def __post_init__(self):
        rng = random.Random(self.title)
        self.abstract = " ".join(sentence(rng) + "." for _ in range(6))
        self.entries = [entry(rng, key) for key in range(18)]
        self.cited = []  # (the words before a citation, the entry's title)
        self.paragraphs = [
            [self.paragraph(rng) for _ in range(rng.randint(2, 3))]
            for _ in range(len(self.headings) or 4)
        ]

    def paragraph(self, rng):
        sentences = [sentence(rng) for _ in range(rng.randint(4, 7))]
        key = len(self.cited) % len(self.entries)
        claim = f"The count at site {100 + len(self.cited)} was reported before"
        self.cited.append((claim, self.entries[key]["title"]))
        sentences.insert(rng.randrange(len(sentences)), rf"{claim}~\CITE{{k{key}}}")
        return ". ".join(sentences) + "."

    def bibtex(self):
        return "\n".join(
            f"@{fields['type']}{{k{key},\n"
            + ",\n".join(
                f"{name} = {{{value}}}" for name, value in fields.items() if name != "type"
            )
            + "}"
            for key, fields in enumerate(self.entries)
        )


def sentence(rng):
    parts = [f"{rng.choice(SUBJECTS)} {rng.choice(VERBS)} {rng.choice(OBJECTS)}" for _ in range(2)]
    text = rng.choice(OPENINGS) + rng.choice([parts[0], f"{parts[0]}, although {parts[1]}"])
    return text[0].upper() + text[1:]


def entry(rng, key):
    families = [FAMILIES[key], *rng.sample(FAMILIES, rng.randint(0, 3))]
    first = rng.randint(1, 900)
    pages = f"{first}--{first + rng.randint(3, 30)}"
    kinds = [
        {
            "type": "article",
            "journal": rng.choice(JOURNALS),
            "volume": rng.randint(1, 90),
            "number": rng.randint(1, 9),
            "pages": pages,
        },
        {
            "type": "inproceedings",
            "booktitle": "Proceedings of the Conference on Old Walls",
            "pages": pages,
        },
        {"type": "book", "publisher": "Quarry Press", "address": "Leeds"},
        {
            "type": "incollection",
            "booktitle": "Handbook of Mosses",
            "editor": "Willow, Tara",
            "publisher": "Quarry Press",
            "address": "Leeds",
            "pages": pages,
        },
        {"type": "phdthesis", "school": "University of Exampleton"},
    ]
    return {
        "author": " and ".join(f"{family}, {rng.choice(GIVENS)}" for family in families),
        "title": f"How {SUBJECTS[key % len(SUBJECTS)]} {rng.choice(VERBS)} {rng.choice(OBJECTS)}",
        "year": 1990 + key,
        **rng.choices(kinds, [6, 2, 1, 1, 1])[0],
    }


def outline(text):
    """Each "-" before a heading makes it a level deeper."""
    return [(1 + len(h) - len(h.lstrip("-")), h.lstrip("-")) for h in text.split("|")]


STUDY = Manuscript(
    "Shade, Rain and Mortar Together Predict the Cover of Moss on Old Garden Walls",
    [("Ada", "Example"), ("Bruno", "van der Sample"), ("Chloe M.", "Instance")],
    outline(
        "Introduction|Materials and Methods|-Study sites|-Counting with wire frames"
        "|--Choice of stones|--Repeated visits|-Statistical analysis|Results|-Cover and shade"
        "|-Differences between the walls that face north and those that face the open fields"
        "|Discussion|Conclusions"
    ),
)
THEORY = Manuscript(
    "A Simple Theory of Slow Growth",
    [("Dana", "Specimen"), ("Emil", "Pattern")],
    outline(
        "Introduction|-Our contribution|-Earlier models|Growth on a flat stone|The rough case"
        "|-Upper bounds|-Lower bounds|Numerical experiments|Open questions"
    ),
)
ESSAY = Manuscript(
    "What Lichens Remember: Reading the History of a Valley from Its Stones",
    [("Farah", "Model")],
    outline(
        "A slow witness|The first surveys|-Maps and notebooks|-What was left out"
        "|Smoke from the mills|Recovery|-The return of the greys|-Newcomers|Looking ahead"
    ),
)
LETTER = Manuscript("Moss Grows Faster by Night", [("Gil", "Template"), ("Hana", "Proof")], [])
