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
        {"10.1000/. Then 10.1000/second", "10.1000/second"},
        {"It rose by 10.5/day, to 110.1234/5.", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_str(doi_find(*state, str_from(CASES[i].text)), CASES[i].expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(parses_every_arxiv_spelling),
        TEST(finds_arxiv_ids_in_references),
        TEST(keeps_versions_apart_in_urls),
        TEST(finds_dois_without_the_sentence_around_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
