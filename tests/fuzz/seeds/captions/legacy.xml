<transcript><text start="0.5" dur="4">It&amp;#39;s &lt;i&gt;ripe&lt;/i&gt; &amp;amp; red &amp;#x41;.</text>
<text start="31.2" dur="3">A vector&lt;int&gt;&lt;br/&gt;of apples</text></transcript>
