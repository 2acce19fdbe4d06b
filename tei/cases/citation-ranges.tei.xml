<?xml version="1.0" encoding="UTF-8"?>
<!-- Links reveal the labels, and the labels link ranges. An interval is no citation. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>See <ref type="bibr" target="#b0">[1]</ref> and <ref type="bibr" target="#b1">[2-4]</ref>.</p>
        <p>Also <ref type="bibr" target="#b0">[1]</ref>-<ref type="bibr" target="#b2">[3]</ref> and <ref type="bibr">[4]</ref>.</p>
        <p>Depth lies in <ref type="bibr">[0,</ref><ref type="bibr">1]</ref>.</p></div>
    </body>
    <back>
      <div type="references"><listBibl>
        <biblStruct xml:id="b0"><monogr><title level="m">Mud</title>
          <author><persName><surname>Marsh</surname></persName></author>
          <imprint><date when="2001"/></imprint></monogr></biblStruct>
        <biblStruct xml:id="b1"><monogr><title level="m">Sand</title>
          <author><persName><surname>Reed</surname></persName></author>
          <imprint><date when="2002"/></imprint></monogr></biblStruct>
        <biblStruct xml:id="b2"><monogr><title level="m">Shingle</title>
          <author><persName><surname>Reed</surname></persName></author>
          <imprint><date when="2003"/></imprint></monogr></biblStruct>
        <biblStruct xml:id="b3"><monogr><title level="m">Silt</title>
          <author><persName><surname>Fen</surname></persName></author>
          <imprint><date when="2004"/></imprint></monogr></biblStruct>
      </listBibl></div>
    </back>
  </text>
</TEI>
