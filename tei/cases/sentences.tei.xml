<?xml version="1.0" encoding="UTF-8"?>
<!-- Sentences are joined with a space. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p><s>Tides rise.</s><s>They <hi rend="italic">also </hi>fall, by 10<hi rend="superscript">3</hi> mm at t<hi rend="subscript">max</hi>.</s></p></div>
    </body>
  </text>
</TEI>
