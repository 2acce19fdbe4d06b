<?xml version="1.0" encoding="UTF-8"?>
<!-- Divs that are a tree already are taken at their word. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head>Tides</head>
      <div><head>Results</head>
        <p>It rose.</p></div>
      </div>
      <div><head>Winds</head>
        <p>They blew.</p></div>
    </body>
  </text>
</TEI>
