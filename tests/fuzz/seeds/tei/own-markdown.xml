<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:lectern="urn:lectern" xml:space="preserve" lectern:kind="markdown">
<teiHeader>
<fileDesc>
<titleStmt><title level="a" type="main">TOML</title></titleStmt>
<publicationStmt><publisher/></publicationStmt>
<sourceDesc><biblStruct>
<analytic><title level="a" type="main">TOML</title>
</analytic>
<monogr><imprint><date type="published"/></imprint></monogr>
</biblStruct></sourceDesc>
</fileDesc>
<profileDesc>
</profileDesc>
</teiHeader>
<text>
<body>
<div lectern:source="+++&#10;title = &#34;TOML&#34;&#10;+++&#10;import X from &#34;x&#34;&#10;&#10;">
<ab type="code" lectern:language="toml">title = "TOML"</ab>
<p>import X from "x"</p>
</div>
<div lectern:anchors="标题" lectern:source="# 标题&#10;&#10;"><head>标题</head>
<div lectern:anchors="raw" lectern:source="&lt;h2&gt;Raw&lt;/h2&gt;&#10;&#10;\(a_1\) and \[b\]&#10;&#10;```math&#10;c&#10;```&#10;!!! note&#10;    Aside.&#10;"><head>Raw</head>
<p>(a_1) and [b]</p>
<formula lectern:language="latex">c</formula>
<p>!!! note Aside.</p>
</div>
</div>
</body>
<back>
</back>
</text>
</TEI>
