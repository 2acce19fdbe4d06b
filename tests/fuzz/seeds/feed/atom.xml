<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://example.org/blog/"><title type="html">Pears &amp;amp; more</title><subtitle>Notes</subtitle>
<updated>2024-01-31T08:00:00Z</updated><author><name>Ada Example</name></author><link rel="alternate" href="index.html"/>
<entry><id>http://arxiv.org/abs/2401.00001v2</id><title>Grafting</title><link href="graft"/><link rel="related" title="pdf" href="graft.pdf"/>
<published>2024-01-30</published><summary type="text">In short.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Cut <em>here</em>.<br/><img src="cut.png" alt="A cut"/></p><pre>x &lt; 1</pre></div></content></entry></feed>
