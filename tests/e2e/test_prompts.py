"""What a person can pick or mention in an MCP client: prompts and resources."""

from support.holdings import put
from support.mcp import Session
from support.program import EXAMPLE


def test_each_prompt_takes_its_arguments_as_text(lectern):
    with Session(lectern) as session:
        prompts = session.ask("prompts/list")["result"]["prompts"]
        assert [p["name"] for p in prompts] == ["review-topic", "survey-set", "check-quotation"]
        for prompt in prompts:
            values = {a["name"]: f"{{topic}} %s {a['name']}" for a in prompt["arguments"]}
            result = session.ask("prompts/get", name=prompt["name"], arguments=values)["result"]
            assert all(v in result["messages"][0]["content"]["text"] for v in values.values())
            assert session.ask("prompts/get", name=prompt["name"])["error"]["code"] == -32602


def test_documents_and_sections_are_resources(lectern):
    lectern.run("add", EXAMPLE)
    with Session(lectern) as session:
        (paper,) = session.ask("resources/list")["result"]["resources"]
        (template,) = session.ask("resources/templates/list")["result"]["resourceTemplates"]
        index = session.ask("resources/read", uri=paper["uri"])["result"]["contents"][0]["text"]
        assert paper["name"] in index and "## Sections" in index
        uri = template["uriTemplate"].format(id=paper["uri"][8:], section="Table%201")
        text, picture = session.ask("resources/read", uri=uri)["result"]["contents"]
        assert "|---|" in text["text"] and picture["mimeType"] == "image/png"
        for unknown in ("lectern:0123456789", str(EXAMPLE), paper["uri"] + "/Nowhere"):
            assert session.ask("resources/read", uri=unknown)["error"]["code"] == -32002


def test_the_list_is_paged(lectern, tmp_path):
    entries = "".join(f"@book{{k{n}, title={{Volume {n}}}}}\n" for n in range(230))
    lectern.run("add", put(tmp_path, "a.bib", entries.encode()))
    with Session(lectern) as session:
        first = session.ask("resources/list")["result"]
        rest = session.ask("resources/list", cursor=first["nextCursor"])["result"]
    assert len({r["uri"] for r in first["resources"] + rest["resources"]}) == 230
    assert "nextCursor" not in rest
