<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>Counting Apples from Ladders</title></titleStmt>
<sourceDesc><biblStruct><analytic><author><persName><forename>Ada</forename><surname>Example</surname></persName></author>
<author><persName><forename>Example</forename><surname>University</surname></persName></author></analytic></biblStruct></sourceDesc>
<abstract><p>We count the apples of an orchard from the ground and from ladders, and find that ladders reveal a third more of them than the ground does.</p></abstract></teiHeader><text><body>
<div><head n="1">Introduction</head>
<p>Apples fall in autumn <ref type="bibr" target="#b0">[1]</ref>, and growers want to know beforehand how many of them will. Earlier counts were made from the ground <ref type="bibr" target="#b1">[2, 3]</ref>, where leaves hide much of the fruit.<ref type="foot" target="#foot_0">1</ref> We climb instead, as Figure <ref type="figure" target="#fig_0">1</ref> shows, and compare the two wellknown ways.</p>
<p>• We count from above. • We count from below.</p></div>
<div><head n="2">Methods</head></div>
<div><head n="2.1">Ladders</head>
<p>We climbed each of the 10 2 trees with care, and counted every branch twice, from the trunk to the tip. The estimate for a whole tree is then</p>
<formula>n = a + b 2<label>(1)</label></formula></div>
<div><head n="3">Results</head>
<p>Table 1 gives the harvest. The old tree had 120 apples, which is more than any other tree had in that year, and more than was seen from the ground <ref type="bibr" target="#b0">[1-3]</ref>.</p></div>
<div><head n="4">Conclusion</head>
<p>A count from the ground is too low by a third. Growers who need the true number should bring a ladder and a friend to hold it.</p></div>
<figure xml:id="fig_0" coords="1,330,170,220,110"><head>Figure 1:</head><figDesc>A tree with a ladder. where the terms are the apples that were seen and those that were hidden by the leaves.</figDesc></figure>
<figure type="table"><head>Table 1:</head><figDesc>The harvest.</figDesc><table><row><cell>Tree</cell><cell>Ground Ladder</cell></row><row><cell>old</cell><cell>80 120</cell></row></table></figure>
<note place="foot" n="1" xml:id="foot_0">Wasps hide the rest.</note></body>
<back><div type="annex"><div><head>for tree in orchard</head><p>Each apple is counted once, since it hangs on one branch.</p></div></div><div type="references"><listBibl>
<biblStruct xml:id="b0"><analytic><title>On falling fruit</title><author><persName><surname>Sample</surname></persName></author></analytic><monogr><imprint><date when="1999"/></imprint></monogr><note type="raw_reference">B. Sample and C. Test. On falling fruit. Journal of Orchards, 3(1):1-9, 1999.</note></biblStruct>
<biblStruct xml:id="b1"><monogr><title>On climbing trees</title></monogr><note type="raw_reference">C. Test. On climbing trees. In Proceedings of the Ladder Conference, pages 10-19, 2001. doi:10.5555/climb. D. Case. Baskets. Example Press, 2003.</note></biblStruct>
</listBibl></div></back></text></TEI>
