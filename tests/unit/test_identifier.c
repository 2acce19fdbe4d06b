#include "refs/identifier.h"
#include "support.h"

typedef struct {
    const char *text;
    const char *expected; /* empty for none */
} Case;

static Str read_arxiv(Arena *arena, bool (*read)(Arena *, Str, ArxivId *), const char *text)
{
    ArxivId arxiv;
    return read(arena, str_from(text), &arxiv) ? arxiv_format(arena, arxiv) : S("");
}

static void parses_every_arxiv_spelling(void **state)
{
    static const Case CASES[] = {
        {"2401.00001", "2401.00001"},
        {" 0704.0001v12\n", "0704.0001v12"},
        {"arXiv:2401.00001v7", "2401.00001v7"},
        {"ARXIV: 2401.00001V2 [cs.CL]", "2401.00001v2"},
        {"hep-th/9901001", "hep-th/9901001"},
        {"arXiv:math.CA/0611800v2", "math/0611800v2"},
        {"cond-mat.stat-mech/0301001", "cond-mat/0301001"},
        {"https://arxiv.org/abs/2401.00001v3?context=cs#top", "2401.00001v3"},
        {"http://www.arxiv.org/pdf/2401.00001v1.pdf", "2401.00001v1"},
        {"export.arxiv.org/abs/math-ph/0501001/", "math-ph/0501001"},
        {"10.48550/arXiv.2401.00001", "2401.00001"},
        {"doi:10.48550/ARXIV.HEP-TH/9901001", "hep-th/9901001"},
        {"https://doi.org/10.48550%2FarXiv.2401.00001", "2401.00001"},
        {"2413.00001", ""},
        {"2401.001", ""},
        {"2401.00001v0", ""},
        {"2401.00001.pdf", ""},
        {"papers/9901001", ""},
        {"https://arxiv.org.example/abs/2401.00001", ""},
        {"https://example.org/arxiv.org/abs/2401.00001", ""},
        {"https://arxiv.org/list/cs.CL/recent", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_str(read_arxiv(*state, arxiv_parse, CASES[i].text), CASES[i].expected);
}

static void finds_arxiv_ids_in_references(void **state)
{
    static const Case CASES[] = {
        {"A. Example. On tests. arXiv preprint arXiv:2401.00001, 2024.", "2401.00001"},
        {"On tests. arXiv preprint 2401.00001v2.", "2401.00001v2"},
        {"On tests. CoRR, abs/1401.0001, 2014.", "1401.0001"},
        {"URL https://arxiv. org/pdf/2401.00001.pdf", "2401.00001"},
        {"doi: 10.48550/ARXIV.2401.00001.", "2401.00001"},
        {"Nucl. Phys. B 1 (1999) 2 [hep-th/9901001].", "hep-th/9901001"},
        {"https://arxiv.org/abs/cs/0101001v2", "cs/0101001v2"},
        {"JHEP 1 (2024), 2401.00001 [hep-ph]", "2401.00001"},
        {"Proc. Tests, doi 10.1109/TEST.2012.12345.", ""},
        {"Journal of Tests 2011.1234, page 5", ""},
        {"https://example.org/physics/0101001", ""},
        {"arXiv:2401.000012", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_str(read_arxiv(*state, arxiv_find, CASES[i].text), CASES[i].expected);
}

static void keeps_versions_apart_in_urls(void **state)
{
    assert_str(arxiv_pdf_url(*state, (ArxivId){S("2401.00001")}),
               "https://arxiv.org/pdf/2401.00001");
    assert_str(arxiv_pdf_url(*state, (ArxivId){S("hep-th/9901001"), 2}),
               "https://arxiv.org/pdf/hep-th/9901001v2");
}

static Str paper_url(Arena *arena, Str text)
{
    PaperId id;
    return paper_id_parse(arena, text, &id) ? paper_id_url(arena, id) : S("");
}

static void gives_each_paper_one_url(void **state)
{
    static const struct {
        const char *text, *expected;
    } SPELLINGS[] = {
        {"DOI: 10.1000/A(1)b.", "https://doi.org/10.1000/a(1)b"},
        {"10.1000%2Fa", "https://doi.org/10.1000/a"},
        {"10.1000/a.org/b#1%", "https://doi.org/10.1000/a.org/b%231%25"},
        {"doi:https://dx.doi.org/10.1000/a%3Cb?via=x#top", "https://doi.org/10.1000/a%3Cb"},
        {"pmcid: 12", "https://pmc.ncbi.nlm.nih.gov/articles/PMC12/"},
        {"europepmc.org/articles/PMC12?pdf=render", "https://pmc.ncbi.nlm.nih.gov/articles/PMC12/"},
        {"https://www.ncbi.nlm.nih.gov/pubmed/12", "https://pubmed.ncbi.nlm.nih.gov/12/"},
        {"biorxiv.org/content/10.1101/123456.full", "https://doi.org/10.1101/123456"},
        {"https://www.medrxiv.org/content/10.1101/2020.01.31.20123456v2.full.pdf+html",
         "https://www.medrxiv.org/content/10.1101/2020.01.31.20123456v2"},
        {"openreview.net/pdf?id=aB-1", "https://openreview.net/forum?id=aB-1"},
        {"aclanthology.org/2020.acl-main.12.pdf", "https://aclanthology.org/2020.acl-main.12/"},
        {"http://aclweb.org/anthology/P/P18/P18-1023.pdf", "https://aclanthology.org/P18-1023/"},
        {"12345678", ""},
        {"10.1000/", ""},
        {"https://doi.org/10.1000/a%00b", ""},
        {"https://doi.org.example/10.1000/a", ""},
        {"https://aclanthology.org/P18-1023.bib", ""},
        {"https://openreview.net/group?id=Example", ""},
        {"https://pmc.ncbi.nlm.nih.gov/articles/PMC12/bin/data.csv", ""},
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        Str url = paper_url(*state, str_from(SPELLINGS[i].text));
        assert_str(url, SPELLINGS[i].expected);
        assert_str(paper_url(*state, url), SPELLINGS[i].expected);
    }
}

static void finds_dois_without_the_sentence_around_them(void **state)
{
    static const Case CASES[] = {
        {"Tests 1, 2–3. doi:10.1000/ABC.123.", "10.1000/abc.123"},
        {"(see https://doi.org/10.1000/a-b), and so", "10.1000/a-b"},
        {"[10.1000/S0140-6736(20)30183-5].", "10.1000/s0140-6736(20)30183-5"},
        {"10.1000/(SICI)1(1999)2:3<4::AID-X5>3.0.CO;2-#",
         "10.1000/(sici)1(1999)2:3<4::aid-x5>3.0.co;2-#"},
        {"“10.1000/quoted”", "10.1000/quoted"},
        {"doi: 10.1000/ broken.line, 2020", "10.1000/broken.line"},
        {"https://doi.org/10.1000%2Fa%3Cb%3E?via=x", "10.1000/a<b>"},
        {"https://example.org/doi/10.1000/abc/full#top", "10.1000/abc"},
        {"10.1000/caf%C3%A9%1B%0Ab", "10.1000/café"},
        {"10.1000/%FF and 10.1000/a%C2%9B", "10.1000/a"},
        {"10.1000/. Then 10.1000/second", "10.1000/second"},
        {"It rose by 10.5/day, to 110.1234/5.", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_str(doi_find(*state, str_from(CASES[i].text)), CASES[i].expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(parses_every_arxiv_spelling),  TEST(finds_arxiv_ids_in_references),
        TEST(keeps_versions_apart_in_urls), TEST(finds_dois_without_the_sentence_around_them),
        TEST(gives_each_paper_one_url),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
