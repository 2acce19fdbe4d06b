<?xml version="1.0" encoding="UTF-8"?>
<!-- The first is the opening; a later one goes on with the section before. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div>
        <p>Before any heading.</p></div>
      <div><head n="1">Introduction</head>
        <p>Tides rise.</p></div>
      <div>
        <p>They also fall.</p></div>
    </body>
    <back>
      <div type="funding">
      <div>
        <p>The harbour paid.</p></div>
      </div>
    </back>
  </text>
</TEI>
