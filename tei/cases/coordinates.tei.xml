<?xml version="1.0" encoding="UTF-8"?>
<!-- Coordinates give pages. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <facsimile><surface n="1"/><surface n="2"/><surface n="3"/></facsimile>
  <text>
    <body>
      <div><head n="1" coords="1,72,600,90,12">Introduction</head>
        <p coords="1,72,700,200,10;2,72,72,200,10">Tides rise here and fall there.</p></div>
      <div><head n="2" coords="2,72,100,90,12">Results</head><p coords="3,72,72,200,10">It rose.</p></div>
    </body>
  </text>
</TEI>
