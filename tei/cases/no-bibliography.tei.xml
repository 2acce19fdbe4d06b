<?xml version="1.0" encoding="UTF-8"?>
<!-- A citation with nothing to point at stays text. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>See <ref type="bibr" target="#b0">[1]</ref>.</p></div>
    </body>
    <back>
      <div type="references"><listBibl/></div>
    </back>
  </text>
</TEI>
