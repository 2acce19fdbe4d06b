<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:lectern="urn:lectern" xml:space="preserve" lectern:kind="paper" lectern:engine="layout">
<teiHeader>
<fileDesc>
<titleStmt><title level="a" type="main">Finding a Book on a Shelf: An Example Paper</title></titleStmt>
<publicationStmt><publisher/></publicationStmt>
<sourceDesc><biblStruct>
<analytic><title level="a" type="main">Finding a Book on a Shelf: An Example Paper</title>
<author><persName><forename type="first">Ada</forename><surname>Example</surname></persName></author>
<author><persName><forename type="first">Bo</forename><surname>Sample</surname></persName></author>
</analytic>
<monogr><imprint><date type="published"/></imprint></monogr>
</biblStruct></sourceDesc>
</fileDesc>
<profileDesc>
<abstract><p>This paper is an example, and its authors are made up. It asks how many spines a reader must look at to find one book on a shelf. We compare scanning from one end, jumping ahead in fixed steps, and halving the shelf. On a sorted shelf of 1,000 books, halving needs at most 10 looks, jumping 62, and scanning 1,000. Every number follows from a formula; nothing was measured.</p></abstract>
</profileDesc>
</teiHeader>
<facsimile><surface n="1"/><surface n="2"/></facsimile>
<text>
<body>
<div coords="1,0,0,0,0">
<p coords="1,195.25,133.25,95.50,40">Ada Example Example University ada@example.org</p>
</div>
<div lectern:role="introduction"><head n="1" coords="1,0,0,0,0">Introduction</head>
<p coords="1,72,372,223,69.75">A reader who wants one book seldom wants to read every spine in the library. Putting the books in order is work that is done once, and it repays that work at each later visit. Bush imagined a desk that would find any record at the touch of a few keys <ref type="bibr" target="#b0">[1]</ref>, and much of computing since has gone into building it.</p>
<p coords="1,72,445.75,223,34">We study the smallest form of the problem: one shelf, one reader and one wanted book.<ref type="foot" n="1" target="#foot_1">^1</ref> The paper does three things:</p>
<list>
<item coords="1,83.25,496.25,194.50,10">it states a simple model of the cost of a search;</item>
<item coords="1,83.25,524.75,172,10">it gives the worst case of three strategies;</item>
<item coords="1,83.25,553.50,211.75,10">it shows when sorting the shelf is worth the trouble.</item>
</list>
</div>
<div lectern:role="related"><head n="2" coords="1,0,0,0,0">Related Work</head>
<p coords="1,72,625.50,223,69.75">Knuth treats sequential and binary search in depth <ref type="bibr" target="#b1">[2]</ref>. Shannon’s measure of information <ref type="bibr" target="#b2">[3]</ref> explains why halving is so hard to beat: an answer of yes or no carries at most one bit. Hoare’s Quicksort <ref type="bibr" target="#b3">[4]</ref> puts a shelf in order quickly, and the B-tree of Bayer and McCreight <ref type="bibr" target="#b4">[5]</ref> keeps a collection in order while it grows.</p>
<note place="foot" n="1" xml:id="foot_1" coords="1,82.75,712.25,132.50,9.50">We assume that nobody has borrowed it.</note>
<p coords="1,349.25,133.25,52.75,12">Bo Sample</p>
<p coords="1,334.50,147.25,82,26">Sample Institute bo@example.org</p>
<figure n="Figure 1" coords="1,316.75,203.25,223.25,102.25"><figDesc>Figure 1: Halving a shelf of 15 books. Each look leaves less than half of the books in question.</figDesc><p>15 books
7 books
3 books
1</p></figure>
</div>
<div lectern:role="methods"><head n="3" coords="1,0,0,0,0">Method</head>
<div lectern:role="methods"><head n="3.1" coords="1,0,0,0,0">The Shelf</head>
<p coords="1,316.75,371.75,223.25,69.75">A shelf holds n books with different titles, in alphabetical order. One look reads one spine, and tells the reader whether the wanted book is this one, lies to its left, or lies to its right. The cost of a strategy is the number of looks that it needs in the worst case. Walking along the shelf is free.</p>
</div>
<div lectern:role="methods"><head n="3.2" coords="1,0,0,0,0">Three Strategies</head>
<p coords="1,316.75,480.50,223.25,34">Scanning starts at the left end and reads each spine in turn. It may need all n looks, but it works even on a shelf that is out of order.</p>
<p coords="1,316.75,516.50,223.25,34">Jumping reads every kth spine until it has passed the wanted title, and then scans the books that it last jumped over. A step near the square root of n is best.</p>
<p coords="1,316.75,552.75,223.25,21.75">Halving reads the middle spine and discards the half that cannot hold the book, as Figure 1 shows. Its cost is</p>
<formula coords="1,387,587,153,12">C(n) = ⌊log_2 n⌋ + 1.<label>(1)</label></formula>
<p coords="1,316.75,609.50,223.25,21.75">Appendix A gives the proof, which is a standard one [<ref type="bibr" target="#b1">2</ref>, <ref type="bibr" target="#b5">6</ref>].</p>
</div>
</div>
<div lectern:role="results"><head n="4" coords="1,0,0,0,0">Results</head>
<div lectern:role="results"><head n="4.1" coords="1,0,0,0,0">Cost of One Search</head>
<p coords="1,316.75,700.25,223.25,21.75">Table 1 gives the worst case for three sizes of shelf. On the shortest, the choice of strategy hardly matters.</p>
<figure type="table" n="Table 1" coords="2,77.75,80.75,211.50,64"><figDesc>Table 1: Looks needed in the worst case.</figDesc><table>
<row><cell>Strategy</cell><cell>10 books</cell><cell>100 books</cell><cell>1,000 books</cell></row>
<row><cell>Scanning</cell><cell>10</cell><cell>100</cell><cell>1,000</cell></row>
<row><cell>Jumping</cell><cell>5</cell><cell>19</cell><cell>62</cell></row>
<row><cell>Halving</cell><cell>4</cell><cell>7</cell><cell>10</cell></row>
</table></figure>
<p coords="2,72,167.25,223,34">On the longest, halving needs 10 looks where scanning needs 1,000. By Equation 1, doubling the shelf adds just one look.</p>
</div>
<div lectern:role="results"><head n="4.2" coords="2,0,0,0,0">When Sorting Pays</head>
<p coords="2,72,240.25,223,57.75">Sorting 1,000 books by merging takes fewer than 10,000 comparisons <ref type="bibr" target="#b5">[6]</ref>. If a comparison costs as much as a look, and each later search saves 990 looks in the worst case, then the sorting has paid for itself by the eleventh search.</p>
</div>
</div>
<div lectern:role="limitations"><head n="5" coords="2,0,0,0,0">Limitations</head>
<p coords="2,72,345.75,223,57.75">The model ignores walking, which favours strategies that leap about. It also ignores what readers know: someone who wants a book on zoology does not start in the middle. A single book in the wrong place can defeat both jumping and halving.</p>
</div>
<div lectern:role="conclusion"><head n="6" coords="2,0,0,0,0">Conclusion</head>
<p coords="2,72,451.25,223,34">Order turns a long search into a short one. A reader who will come back to a shelf more than a few times should sort it first, and then search it by halving.</p>
</div>
</body>
<back>
<div type="annex">
<div lectern:role="appendix"><head n="A" coords="2,0,0,0,0">Proof of the Bound</head>
<p coords="2,316.75,153.75,223.25,58">A shelf of one book takes one look. On a longer shelf, the first look leaves at most half of the books, rounded down. Halving a number in this way removes its last binary digit, so the number of looks is the number of binary digits of n, which is what Equation 1 states.</p>
</div>
</div>
<div type="references"><listBibl>
<biblStruct xml:id="b0" n="1" coords="2,0,0,0,0">
<analytic><title level="a" type="main">As we may think</title>
<author><persName><forename type="first">Vannevar</forename><surname>Bush</surname></persName></author>
</analytic>
<monogr><title level="j">The Atlantic Monthly</title><imprint><biblScope unit="volume">176</biblScope><biblScope unit="issue">1</biblScope><biblScope unit="page" from="101" to="108"/><date type="published" when="1945"/></imprint></monogr>
<note type="raw_reference">Vannevar Bush. As we may think. The Atlantic Monthly, 176(1):101–108, 1945.</note></biblStruct>
<biblStruct xml:id="b1" n="2" coords="2,0,0,0,0">
<analytic><title level="a" type="main">The Art of Computer Programming, Volume 3: Sorting and Searching</title>
<author><persName><forename type="first">Donald E.</forename><surname>Knuth</surname></persName></author>
</analytic>
<monogr><imprint><publisher>Addison-Wesley</publisher><biblScope unit="volume">3</biblScope><date type="published" when="1973"/></imprint></monogr>
<note type="raw_reference">Donald E. Knuth. The Art of Computer Programming, Volume 3: Sorting and Searching. Addison-Wesley, 1973.</note></biblStruct>
<biblStruct xml:id="b2" n="3" coords="2,0,0,0,0">
<analytic><title level="a" type="main">A mathematical theory of communication</title>
<author><persName><forename type="first">Claude E.</forename><surname>Shannon</surname></persName></author>
</analytic>
<monogr><title level="j">Bell System Technical Journal</title><imprint><biblScope unit="volume">27</biblScope><biblScope unit="issue">3</biblScope><biblScope unit="page" from="379" to="423"/><date type="published" when="1948"/></imprint></monogr>
<note type="raw_reference">Claude E. Shannon. A mathematical theory of communication. Bell System Technical Journal, 27(3):379–423, 1948.</note></biblStruct>
<biblStruct xml:id="b3" n="4" coords="2,0,0,0,0">
<analytic><title level="a" type="main">Quicksort</title>
<author><persName><forename type="first">C. A. R.</forename><surname>Hoare</surname></persName></author>
<idno type="DOI">10.1093/comjnl/5.1.10</idno></analytic>
<monogr><title level="j">The Computer Journal</title><imprint><biblScope unit="volume">5</biblScope><biblScope unit="issue">1</biblScope><biblScope unit="page" from="10" to="16"/><date type="published" when="1962"/></imprint></monogr>
<note type="raw_reference">C. A. R. Hoare. Quicksort. The Computer Journal, 5(1):10–16, 1962. doi:10.1093/comjnl/5.1.10.</note></biblStruct>
<biblStruct xml:id="b4" n="5" coords="2,0,0,0,0">
<analytic><title level="a" type="main">Organization and maintenance of large ordered indexes</title>
<author><persName><forename type="first">Rudolf</forename><surname>Bayer</surname></persName></author>
<author><persName><forename type="first">Edward M.</forename><surname>McCreight</surname></persName></author>
</analytic>
<monogr><title level="j">Acta Informatica</title><imprint><biblScope unit="volume">1</biblScope><biblScope unit="issue">3</biblScope><biblScope unit="page" from="173" to="189"/><date type="published" when="1972"/></imprint></monogr>
<note type="raw_reference">Rudolf Bayer and Edward M. McCreight. Organization and maintenance of large ordered indexes. Acta Informatica, 1(3):173–189, 1972.</note></biblStruct>
<biblStruct xml:id="b5" n="6" coords="2,0,0,0,0">
<analytic><title level="a" type="main">Introduction to Algorithms</title>
<author><persName><forename type="first">Thomas H.</forename><surname>Cormen</surname></persName></author>
<author><persName><forename type="first">Charles E.</forename><surname>Leiserson</surname></persName></author>
<author><persName><forename type="first">Ronald L.</forename><surname>Rivest</surname></persName></author>
<author><persName><forename type="first">Clifford</forename><surname>Stein</surname></persName></author>
</analytic>
<monogr><imprint><publisher>MIT Press</publisher><date type="published" when="2009"/></imprint></monogr>
<note type="raw_reference">Thomas H. Cormen, Charles E. Leiserson, Ronald L. Rivest, and Clifford Stein. Introduction to Algorithms. MIT Press, 2009.</note></biblStruct>
</listBibl></div>
</back>
</text>
</TEI>
