<?xml version="1.0" encoding="UTF-8"?>
<!-- Lists nest, a bullet makes an item, and a formula keeps its label apart. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <list><item n="1.">Ebb<list><item>slack water</item></list></item><item n="2.">Flood</item></list>
        <p>• A bullet, with a • b. • Another.</p>
        <formula>h = a sin t<label>(1)</label></formula></div>
    </body>
  </text>
</TEI>
