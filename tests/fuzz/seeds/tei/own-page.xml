<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:lectern="urn:lectern" xml:space="preserve" lectern:kind="page">
<teiHeader>
<fileDesc>
<titleStmt><title level="a" type="main">Picking Pears</title></titleStmt>
<publicationStmt><publisher/><date type="published">2024-01-31</date></publicationStmt>
<sourceDesc><biblStruct>
<analytic><title level="a" type="main">Picking Pears</title>
<author><persName><forename type="first">Ada</forename><surname>Example</surname></persName></author>
</analytic>
<monogr><title level="j">The Orchard</title><imprint><date type="published" when="2024"/></imprint></monogr>
</biblStruct></sourceDesc>
</fileDesc>
<profileDesc>
</profileDesc>
</teiHeader>
<text>
<body>
<div>
<p>By Ada Example, January 31</p>
<p>Pears are picked before they are ripe, since they ripen from the inside out. A pear that is soft on the tree is brown at the core, and <hi rend="italic">nobody</hi> wants that.^1</p>
</div>
<div lectern:anchors="how"><head>How to Pick</head>
<p>Lift the fruit, twist it, and lay it in the basket.
About 10^3 pears fill a bin, at <code>4 °C</code> and low CO_2.</p>
<list>
<item n="3.">Lift</item>
<item lectern:depth="1">gently</item>
<item n="4.">Twist</item>
</list>
<ab type="code" lectern:depth="1" lectern:language="c">twist(pear);
  done();</ab>
<list>
<item><hi rend="bold">Bin</hi>: A large box</item>
</list>
<quote>Never pull.</quote>
<figure n="Figure 1"><figDesc>Figure 1: A full bin.</figDesc></figure>
<div lectern:anchors="fn1"><head>Yields</head>
<figure type="table" n="Table 1"><figDesc>Table 1: Yields</figDesc><table>
<row><cell>Tree</cell><cell></cell></row>
<row><cell>old</cell><cell>120</cell></row>
<row><cell></cell><cell>130</cell></row>
</table></figure>
<formula lectern:language="latex">\frac{a}{\sqrt{2}}∑_{i}^{n}\begin{matrix}x\end{matrix}</formula>
<p>b^2<formula notation="TeX">c_1</formula> and <formula notation="TeX">d</formula>.</p>
<p><hi rend="bold">More</hi></p>
<p><hi rend="bold">A bold line</hi></p>
<list>
<item n="1.">Except wasps.</item>
</list>
</div>
</div>
</body>
<back>
</back>
</text>
</TEI>
