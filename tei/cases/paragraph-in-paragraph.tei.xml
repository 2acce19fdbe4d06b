<?xml version="1.0" encoding="UTF-8"?>
<!-- Each part is a paragraph, once. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>Before.<p>Inside.</p>After.</p></div>
    </body>
  </text>
</TEI>
