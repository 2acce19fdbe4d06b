<?xml version="1.0" encoding="UTF-8"?>
<!-- Roman numbers and letters stay in the head; C is a letter and V is not. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head>I. INTRODUCTION</head>
        <p>Tides rise.</p></div>
      <div><head>II. GAUGES</head></div>
      <div><head>A. Floats</head>
        <p>They bob.</p></div>
      <div><head>C. Radar</head>
        <p>It pings.</p></div>
      <div><head>V. A CONCLUSION</head>
        <p>It rose.</p></div>
    </body>
  </text>
</TEI>
