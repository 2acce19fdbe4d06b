<?xml version="1.0" encoding="UTF-8"?>
<!-- First author and year find the entry; a letter tells namesakes apart. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>See <ref type="bibr">(Marsh &amp; Reed, 2001)</ref>, <ref type="bibr">Reed et al. (2003b)</ref>, <ref type="bibr">(Reed, 2003)</ref> and <ref type="bibr">(Nobody, 1999)</ref>.</p></div>
    </body>
    <back>
      <div type="references"><listBibl>
        <biblStruct xml:id="b0"><monogr><title level="m">Mud</title>
          <author><persName><surname>Marsh</surname></persName></author>
          <imprint><date when="2001"/></imprint></monogr></biblStruct>
        <biblStruct xml:id="b1"><monogr><title level="m">Sand</title>
          <author><persName><surname>Reed</surname></persName></author>
          <imprint><date when="2003"/></imprint></monogr></biblStruct>
        <biblStruct xml:id="b2"><monogr><title level="m">Shingle</title>
          <author><persName><surname>Reed</surname></persName></author>
          <imprint><date when="2003"/></imprint></monogr></biblStruct>
      </listBibl></div>
    </back>
  </text>
</TEI>
