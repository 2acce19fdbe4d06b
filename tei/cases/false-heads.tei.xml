<?xml version="1.0" encoding="UTF-8"?>
<!-- A label, a prompt, a bullet, a theorem and a sentence are text. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head>Introduction</head>
        <p>Tides rise.</p></div>
      <div><head>Table 2</head>
        <p>Heights.</p></div>
      <div><head>&gt;&gt;&gt; import tides</head>
        <p>It loads.</p></div>
      <div><head>•</head>
        <p>A point.</p></div>
      <div><head>Lemma 1. Water is level</head>
        <p>Look at it.</p></div>
      <div><head>The sea was calm that year.</head>
        <p>The gauges were read twice a day for a whole year, and every reading went into the same ledger.</p></div>
      <div><head>Results</head>
        <p>It rose.</p></div>
    </body>
  </text>
</TEI>
