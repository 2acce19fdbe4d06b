<?xml version="1.0" encoding="UTF-8"?>
<!-- The annex holds the conclusion, and appendices on both sides of it are sorted. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>Tides rise.</p></div>
      <div><head>B Ledger</head>
        <p>Every reading.</p></div>
    </body>
    <back>
      <div type="acknowledgement">
      <div><head>Thanks</head>
        <p>To the pilots.</p></div>
      </div>
      <div type="annex">
      <div><head n="2">Conclusion</head>
        <p>It rose.</p></div>
      <div><head>Appendix A. Gauges</head>
        <p>Two.</p></div>
      </div>
    </back>
  </text>
</TEI>
