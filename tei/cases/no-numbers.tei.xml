<?xml version="1.0" encoding="UTF-8"?>
<!-- Without numbers, the usual names are the top level. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head>Introduction</head>
        <p>Tides rise.</p></div>
      <div><head>Methods</head></div>
      <div><head>Reading the gauges</head>
        <p>The gauges were read twice a day for a whole year, and every reading went into the same ledger.</p></div>
      <div><head>Results</head>
        <p>It rose.</p></div>
    </body>
  </text>
</TEI>
