"""One server that stands in for every scholarly service, and a paper that they know."""

import json
from urllib.parse import quote

from support import pdfs
from support.servers import redirect

DOI = "10.5555/moss.1"
TITLE = "A Study of Moss on Stones"
PDF = pdfs.paper()

CROSSREF = f"api.crossref.org/works/{DOI}"
EUROPE_PMC = "www.ebi.ac.uk/europepmc/webservices/rest"
OPEN_DATA = "pmc-oa-opendata.s3.amazonaws.com"
OPENALEX = f"api.openalex.org/works/doi:{DOI}"
UNPAYWALL = f"api.unpaywall.org/v2/{DOI}"
HOSTS = (
    "doi.org api.crossref.org www.ebi.ac.uk api.openalex.org api.unpaywall.org arxiv.org "
    "api.biorxiv.org www.biorxiv.org www.medrxiv.org openreview.net aclanthology.org "
    f"{OPEN_DATA} press.example archive.example"
).split()

JATS = f"""<article><front><article-meta><article-id pub-id-type="doi">{DOI}</article-id>
<title-group><article-title>{TITLE}</article-title></title-group></article-meta></front>
<body><sec><title>Introduction</title><p>This sentence is in the JATS.</p></sec></body></article>"""


class World:
    """Addresses are written without "https://"."""

    def __init__(self, server):
        self.server = server
        self.on(f"{EUROPE_PMC}/search", {"resultList": {"result": []}})

    def on(self, address, *replies):
        bodies = [json.dumps(reply) if isinstance(reply, dict) else reply for reply in replies]
        self.server.on("/" + address, *bodies)

    def asked(self, host=""):
        return [path for path in self.server.paths if path.startswith("/" + host)]

    def crossref(self, doi=DOI, title=TITLE):
        message = {
            "DOI": doi,
            "title": [title],
            "author": [{"given": "Adaline", "family": "Example"}],
            "issued": {"date-parts": [[2021]]},
            "container-title": ["Journal of Examples"],
            "abstract": "<jats:p>Moss is counted.</jats:p>",
        }
        self.on(f"api.crossref.org/works/{quote(doi)}", {"message": message})

    def europe_pmc(self, **fields):
        result = {
            "pmid": "123",
            "doi": DOI,
            "title": TITLE + ".",
            "pubYear": "2021",
            "authorList": {"author": [{"firstName": "Ada", "lastName": "Example"}]},
            "abstractText": "<h4>Aims</h4>To count.<h4>Results</h4>Much moss.",
        }
        self.on(f"{EUROPE_PMC}/search", {"resultList": {"result": [result | fields]}})

    def openalex(self, *urls, version="publishedVersion", **fields):
        locations = [{"is_oa": True, "pdf_url": f"https://{u}", "version": version} for u in urls]
        self.on(OPENALEX, {"title": TITLE, "locations": locations} | fields)

    def publisher(self, *replies):
        self.on(f"doi.org/{DOI}", redirect("https://press.example/moss"))
        self.on("press.example/moss", *replies)
