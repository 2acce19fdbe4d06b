<?xml version="1.0" encoding="UTF-8"?>
<!-- The header, and the fields of a reference. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Tides of a Small Harbour</title></titleStmt>
      <publicationStmt><date when="2024-01-02"/></publicationStmt>
      <sourceDesc><biblStruct>
        <analytic>
          <author><persName><forename>Ada</forename><forename>B</forename><surname>Example</surname></persName>
            <email>ada@example.org</email></author>
          <author><affiliation><orgName>Harbour Office</orgName><address><country>Wales</country></address></affiliation></author>
        </analytic>
        <idno type="arXiv">arXiv:2401.00001v2[physics.ao-ph]</idno>
      </biblStruct></sourceDesc>
    </fileDesc>
    <encodingDesc><appInfo><application ident="GROBID" version="0.9.1"/></appInfo></encodingDesc>
    <profileDesc>
      <textClass><keywords><term>tides</term><term>gauges</term></keywords></textClass>
      <abstract><div><p>We measured.</p><p>It rose.</p></div></abstract>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>See <ref type="bibr" target="#b0">[Mar01]</ref> and <ref type="url" target="https://example.org/tides">the ledger</ref>.</p></div>
    </body>
    <back>
      <div type="references"><listBibl>
        <biblStruct xml:id="b0">
          <analytic><title level="a">Mud</title><idno type="DOI">10.1000/MUD</idno>
            <author><persName><forename>Cy</forename><surname>Marsh</surname></persName></author></analytic>
          <monogr><title level="j">Estuaries</title><imprint><biblScope unit="volume">3</biblScope>
            <biblScope unit="page" from="7" to="9"/><date when="2001-05"/></imprint></monogr>
          <note type="raw_reference">[Mar01] C. Marsh. Mud. Estuaries 3:7-9, 2001.</note>
        </biblStruct>
      </listBibl></div>
    </back>
  </text>
</TEI>
