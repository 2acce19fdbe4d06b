<?xml version="1.0" encoding="UTF-8"?>
<!-- A list item poses as section 3, and the conclusion comes after section 5. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>Tides rise.</p></div>
      <div><head n="3.">We publish the ledger.</head>
        <p>It is long.</p></div>
      <div><head n="2">Gauges</head>
        <p>Two.</p></div>
      <div><head n="3">Results</head>
        <p>It rose.</p></div>
      <div><head n="5">Outlook</head>
        <p>More gauges.</p></div>
    </body>
    <back>
      <div type="acknowledgement">
      <div><head n="4">Conclusion</head>
        <p>Tides fall too.</p></div>
      </div>
    </back>
  </text>
</TEI>
