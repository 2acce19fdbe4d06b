<?xml version="1.0" encoding="UTF-8"?>
<!-- A number loses its closing dot. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1.">Method</head>
        <p>We measured.</p></div>
      <div><head n="1.1.">Gauges</head>
        <p>There were two.</p></div>
      <div><head n="2.">Results</head>
        <p>It rose.</p></div>
    </body>
  </text>
</TEI>
