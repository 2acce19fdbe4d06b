<?xml version="1.0" encoding="UTF-8"?>
<!-- A paper may have no title. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title/></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>Tides rise.</p></div>
    </body>
  </text>
</TEI>
