<TEI><text><body><div><head>I. INTRODUCTION</head><p>Apples <hi rend="italic">fall <hi rend="bold">far</hi></hi>, 10<hi rend="superscript"> 3</hi> a day
(<ref type="url" target="https://example.org/a">data</ref>).</p><list><item n="1.">Ripe<list><item>and red</item></list></item></list></div>
<div><head>II. METHODS</head></div><div><head>A. Ladders</head></div><div><head>1) Tall ones</head><table><row><cell cols="2">old</cell></row></table></div></body></text></TEI>
