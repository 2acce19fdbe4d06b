<?xml version="1.0" encoding="UTF-8"?>
<!-- A parent and its first child share one head. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>Tides rise.</p></div>
      <div><head n="2">Results 2.1 Spring tides</head>
        <p>They are high.</p></div>
      <div><head>A TABLES A.1 HEIGHTS</head>
        <p>All in metres.</p></div>
    </body>
  </text>
</TEI>
