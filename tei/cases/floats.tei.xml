<?xml version="1.0" encoding="UTF-8"?>
<!-- Figures, tables and footnotes follow their first mention. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc><titleStmt><title>Tides of a Small Harbour</title></titleStmt></fileDesc></teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>Table 1 has the heights<ref type="foot" target="#foot_0">foot_0</ref> .</p></div>
      <div><head n="2">Results</head>
        <p>Fig. 1 shows them.</p></div>
      <figure><head>Fig. 1 :</head><label>1</label><figDesc>Fig. 1: The harbour.</figDesc></figure>
      <figure><head/><label/><figDesc>north quay</figDesc></figure>
      <figure type="table"><head>Table 1 :</head><label>1</label><figDesc>Heights.</figDesc><table>
        <row><cell/><cell cols="2">Tide</cell></row>
        <row><cell>May</cell><cell>4.1</cell><cell>0.6</cell></row>
      </table><note>Above datum.</note></figure>
      <note place="foot" n="7" xml:id="foot_0">In metres.</note>
    </body>
  </text>
</TEI>
