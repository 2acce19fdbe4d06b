<!DOCTYPE article [<!ENTITY fruit "apple">]>
<pmc-articleset><article xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:mml="http://www.w3.org/1998/Math/MathML"><front>
<journal-meta><journal-title>Fruit</journal-title><publisher><publisher-name>Example Press</publisher-name></publisher></journal-meta>
<article-meta><article-id pub-id-type="doi">10.5555/Pears</article-id><article-id pub-id-type="pmid">12</article-id>
<title-group><article-title>An &fruit; &mdash; CO<sub>2</sub></article-title><subtitle>A note</subtitle></title-group>
<contrib-group><contrib contrib-type="author"><contrib-id contrib-id-type="orcid">0000-0002-1825-0097</contrib-id><name><surname>Example</surname><given-names>A</given-names></name>
<xref ref-type="aff" rid="a1"/><email>ada@example.org</email></contrib><contrib><collab>The Orchard Group</collab></contrib><aff id="a1"><label>1</label>Example University</aff></contrib-group>
<pub-date><month>1</month><year>2024</year></pub-date><abstract><sec><title>Aim</title><p>To count.</p></sec></abstract><kwd-group><kwd>pears</kwd></kwd-group></article-meta></front>
<body><sec id="s1"><label>1.</label><title>Methods</title><p>As in <xref ref-type="bibr" rid="r1">1</xref>&#x2013;<xref ref-type="bibr" rid="r3">3</xref><sup><xref ref-type="bibr" rid="r2 r3">2,3</xref></sup>
and <xref ref-type="fig" rid="f1">Fig. 1</xref><xref ref-type="fn" rid="n1">a</xref>, <italic>see</italic> <ext-link xlink:href="https://example.org/d">data</ext-link>
<inline-formula><mml:math><mml:msup><mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:msup><mml:mfrac><mml:mi>a</mml:mi><mml:mi>b</mml:mi></mml:mfrac></mml:math></inline-formula>
<disp-formula><label>(1)</label><alternatives><tex-math>\begin{document}$$a=b$$\end{document}</tex-math><graphic/></alternatives></disp-formula> after.<fn><p>Inline note.</p></fn></p>
<list list-type="order"><list-item><p>One</p><list><list-item><label>a</label><p>Two</p></list-item></list></list-item></list>
<def-list><def-item><term>Pome</term><def><p>A fruit</p></def></def-item></def-list><disp-quote><p>Said.</p></disp-quote><preformat>x = 1
y = 2</preformat><boxed-text><sec><title>Box</title><p>Boxed.</p></sec></boxed-text>
<table-wrap><label>Table 1</label><caption><title>Yield.</title></caption><table><thead><tr><th colspan="2">Tree</th></tr></thead><tbody><tr><td rowspan="2">old<break/>tall</td><td><bold>1</bold></td></tr></tbody></table>
<table-wrap-foot><fn><p>Rounded.</p></fn></table-wrap-foot></table-wrap></sec></body>
<back><ack><p>Thanks.</p></ack><app-group><app><title>Appendix A</title><p>More.</p></app></app-group><fn-group><fn id="n1"><label>a</label><p>A note.</p></fn></fn-group>
<ref-list><ref id="r1"><label>1</label><element-citation><person-group person-group-type="author"><name><surname>Sample</surname><given-names>B</given-names></name><etal/></person-group>
<article-title>On falling</article-title><source>Fruit</source><year>1999</year><volume>3</volume><fpage>1</fpage><lpage>9</lpage><pub-id pub-id-type="doi">10.5555/fall</pub-id></element-citation></ref>
<ref id="r2"><mixed-citation>Test C. On climbing. Fruit. 2001;4:10-19.</mixed-citation></ref><ref id="r3"><mixed-citation><string-name>D Case</string-name> (<year>2003</year>)</mixed-citation></ref></ref-list></back>
<floats-group><fig id="f1"><label>Figure 1</label><caption><p>A tree.</p></caption><graphic xlink:href="f1.png"/></fig></floats-group></article></pmc-articleset>
