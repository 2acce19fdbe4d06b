#include "base/buf.h"
#include "base/utf8.h"
#include "refs/names/names.h"
#include "refs/parse/parse.h"
#include "support.h"

typedef struct {
    const char *text;
    const char *expected;
} Case;

static Str show_authors(Arena *arena, const Authors *authors)
{
    Buf text = buf_new(arena);
    VEC_EACH (const Author, author, authors) {
        buf_add_part(&text, S("; "), author->family);
        buf_add_part(&text, S("/"), author->given);
    }
    return buf_str(&text);
}

/* authors|title|venue|year|volume|issue|pages|publisher */
static Str show_fields(Arena *arena, const Work *work)
{
    Str authors = show_authors(arena, &work->authors);
    return str_format(arena, "%.*s|%.*s|%.*s|%d|%.*s|%.*s|%.*s|%.*s", STR_ARG(authors),
                      STR_ARG(work->title), STR_ARG(work->venue), work->year, STR_ARG(work->volume),
                      STR_ARG(work->issue), STR_ARG(work->page_range), STR_ARG(work->publisher));
}

static const Case ENTRIES[] = {
    {"Moss, A. B., & van Dijk, C. (2019a). Do snails sleep? A field study. Journal of Slow "
     "Biology, 12(3), 45–67.",
     "Moss/A. B.; van Dijk/C.|Do snails sleep? A field study|Journal of Slow Biology|2019|12|3|"
     "45-67|"},
    {"Moss, A. and Reed, B. (2001) 'The snail's pace', Garden Studies, 4(2), pp. 1-9.",
     "Moss/A.; Reed/B.|The snail's pace|Garden Studies|2001|4|2|1-9|"},
    {"Moss, Ada, and Bo Reed. “Shells and Spirals.” Garden Studies 4, no. 2 (2001): 10–19.",
     "Moss/Ada; Reed/Bo|Shells and Spirals|Garden Studies|2001|4|2|10-19|"},
    {"Moss, Ada. The Life of Snails. Example University Press, 1998.",
     "Moss/Ada|The Life of Snails||1998||||Example University Press"},
    {"Moss, A. (1998). The life of snails. Oslo: Fjord.",
     "Moss/A.|The life of snails||1998||||Fjord"},
    {"Moss AB, de la Cruz C, Reed D, et al. A trial of IL-6 in 40 snails. N Engl J Moll. 2020 "
     "Mar;38(2):e101-9.",
     "Moss/AB; de la Cruz/C; Reed/D|A trial of IL-6 in 40 snails|N Engl J Moll|2020|38|2|e101-9|"},
    {"A. Moss and J.-P. Reed, “Fast snails,” IEEE Trans. Slow Syst., vol. 7, no. 1, pp. 3–9, Jan. "
     "2015.",
     "Moss/A.; Reed/J.-P.|Fast snails|IEEE Trans. Slow Syst.|2015|7|1|3-9|"},
    {"A. Moss, “Fast snails,” in Proc. Int. Conf. Slow Syst., 2015, pp. 1999–2004.",
     "Moss/A.|Fast snails|Proc. Int. Conf. Slow Syst.|2015|||1999-2004|"},
    {"Ada Moss, Bo K. Reed, and Ming-Wei Lu. 2019. SNAIL: Slow nets. In Proceedings of the 2019 "
     "Conference on Shells, Slime, and Speed, pages 41–48, Oslo, Norway.",
     "Moss/Ada; Reed/Bo K.; Lu/Ming-Wei|SNAIL: Slow nets|Proceedings of the 2019 Conference on "
     "Shells, Slime, and Speed|2019|||41-48|"},
    {"Ada Moss and Bo Reed. Slowness is all we have. arXiv preprint arXiv:1607.00001, 2016.",
     "Moss/Ada; Reed/Bo|Slowness is all we have||2016||||"},
    {"Ada Moss, Bo V Reed, et al. Snail 2: Open shells. Transactions on Slow Learning, 2023.",
     "Moss/Ada; Reed/Bo V|Snail 2: Open shells|Transactions on Slow Learning|2023||||"},
    {"Ada Moss. Counting to 100. CoRR, abs/1409.00001, 2014.",
     "Moss/Ada|Counting to 100|CoRR|2014||||"},
    {"SnailLab. Shell-4 technical report, 2023.", "SnailLab|Shell-4 technical report||2023||||"},
    {"Moss, A., Reed, B.: Slow proofs. In: Lu, C., Ng, D. (eds.) SLOW 2010. LNCS, vol. 61, pp. "
     "1–9. Springer, Berlin (2010)",
     "Moss/A.; Reed/B.|Slow proofs|SLOW 2010|2010|61||1-9|Springer"},
    {"Moss, A. & Reed, B. A map of E. coli in snails. Nat. Commun. 5, 123–129 (2014).",
     "Moss/A.; Reed/B.|A map of E. coli in snails|Nat. Commun.|2014|5||123-129|"},
    {"Moss, A.; Reed, B. C. J. Am. Chem. Soc. 2005, 127, 1990-1995.",
     "Moss/A.; Reed/B. C.||J. Am. Chem. Soc.|2005|127||1990-1995|"},
    {"MUSGO, A. B.; CANA, C. O sono dos caracóis. Revista de Jardins, v. 3, n. 2, p. 5-9, 2011.",
     "MUSGO/A. B.; CANA/C.|O sono dos caracóis|Revista de Jardins|2011|3|2|5-9|"},
    {"A. Moss. Slowness. The Garden Journal, 5(1):10-16, 1962.",
     "Moss/A.|Slowness|The Garden Journal|1962|5|1|10-16|"},
    {"A. Moss, J. Math. Phys. 16, 2029 (1975).", "Moss/A.||J. Math. Phys.|1975|16||2029|"},
    {"A .Moss ,andB .Reed ,Phys .Rev .D 89 ,054001 ( 2014)",
     "Moss/A .; Reed/B .||Phys .Rev .D|2014|89||054001|"},
    {"Moss, A. B., Reed, C., et al. 2013, ApJ, 763, L47",
     "Moss/A. B.; Reed/C.||ApJ|2013|763||L47|"},
    {"A. Moss, Slow Field Theory (Example Press, Oslo, 1993).",
     "Moss/A.|Slow Field Theory||1993||||Example Press"},
    {"A. Moss, Ph.D. thesis, Example University, 2005.", "Moss/A.|||2005||||"},
    {"王小明, 李华. 蜗牛的睡眠研究[J]. 园艺学报, 2009, 8(2): 48-55.",
     "王小明; 李华|蜗牛的睡眠研究|园艺学报|2009|8|2|48-55|"},
    {"Moss, A. 2015, ApJ, 804, L38 5, 12", "Moss/A.||ApJ|2015|804||L38|"},
    {"Ada Moss. Slow sight. In SLOW, pages 7–9, 2016. 2, 6",
     "Moss/Ada|Slow sight|SLOW|2016|||7-9|"},
    {"Moss, A. Slow Networks; Example Press: Oslo, Norway, 2010.",
     "Moss/A.|Slow Networks||2010||||Example Press"},
    {"", "|||0||||"},
};

static void reads_the_usual_styles(void **state)
{
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++) {
        Work work = reference_parse(*state, str_from(ENTRIES[i].text));
        assert_str(show_fields(*state, &work), ENTRIES[i].expected);
    }
}

static void reads_links_across_line_breaks(void **state)
{
    static const Case CASES[] = {
        {"https://doi. org/10.1000/slow. 2002.34 PMID: 123", "10.1000/slow.2002.34||123|"},
        {"doi:10.1000/ABC. Accessed 2020.", "10.1000/abc|||"},
        {"10.1000/abc[doi]", "10.1000/abc|||"},
        {"[arXiv :1002 . 4459v2]", "|1002.4459||"},
        {"[hep -lat/9411019]", "|hep-lat/9411019||"},
        {"URL https: //example.org/a/ b.html. 2019.", "|||https://example.org/a/b.html"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Str raw = str_format(*state, "Moss, A. (2001). Slow snails. %s", CASES[i].text);
        Work work = reference_parse(*state, raw);
        assert_str(work.title, "Slow snails");
        assert_str(str_format(*state, "%.*s|%.*s|%.*s|%.*s", STR_ARG(work.doi), STR_ARG(work.arxiv),
                              STR_ARG(work.pmid), STR_ARG(work.url)),
                   CASES[i].expected);
    }
}

static void takes_only_real_labels(void **state)
{
    static const Case CASES[] = {
        {"[12] Moss", "12|Moss"},
        {"[Mos84]Moss", "Mos84|Moss"},
        {"3. Moss", "3|Moss"},
        {"(3) Moss", "3|Moss"},
        {"2001. Snails", "|2001. Snails"},
        {"10.1000/abc", "|10.1000/abc"},
        {"3M Company", "|3M Company"},
        {"[unclosed", "|[unclosed"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Str entry = str_from(CASES[i].text);
        Str label = reference_take_label(&entry);
        assert_str(str_format(*state, "%.*s|%.*s", STR_ARG(label), STR_ARG(entry)),
                   CASES[i].expected);
    }
}

static void splits_names(void **state)
{
    static const Case CASES[] = {
        {"Ada B. van Moss", "van Moss/Ada B."},
        {"Moss, Ada", "Moss/Ada"},
        {"Moss AB", "Moss/AB"},
        {"Ada Moss Jr.", "Moss/Ada"},
        {"Snail Research Consortium", "Snail Research Consortium"},
        {"Plato", "Plato"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Author author = names_split_one(*state, str_from(CASES[i].text));
        assert_str(show_authors(*state, &(Authors){&author, 1, 1}), CASES[i].expected);
    }
    Authors list = names_split_list(*state, S("Ada Moss, snailfan and Bo O'Reed"));
    assert_str(show_authors(*state, &list), "Moss/Ada; snailfan; O'Reed/Bo");
    list = names_split_list(*state, S("Moss, Ada; Reed, Bo"));
    assert_str(show_authors(*state, &list), "Moss/Ada; Reed/Bo");
}

static Str random_piece(uint64_t *seed)
{
    Str entry = str_from(ENTRIES[support_random(seed, COUNT_OF(ENTRIES))].text);
    size_t start = utf8_prefix(entry, support_random(seed, entry.len + 1)).len;
    return utf8_prefix(str_skip(entry, start), support_random(seed, 40));
}

static void invents_no_text_from_scrambled_entries(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        Buf raw = buf_new(*state);
        for (size_t left = support_random(&seed, 6); left > 0; left--)
            buf_add(&raw, random_piece(&seed));
        Work work = reference_parse(*state, buf_str(&raw));
        const Str fields[] = {work.title, work.venue, work.publisher};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            assert_true(!fields[i].len ||
                        (utf8_is_valid(fields[i]) && str_contains(buf_str(&raw), fields[i])));
        VEC_EACH (const Author, author, &work.authors)
            assert_true(author->family.len && str_contains(buf_str(&raw), author->family));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(reads_the_usual_styles),
        TEST(reads_links_across_line_breaks),
        TEST(takes_only_real_labels),
        TEST(splits_names),
        TEST(invents_no_text_from_scrambled_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
