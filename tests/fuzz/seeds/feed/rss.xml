<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>Orchard &amp; Co</title><link>/news</link><description>News of &lt;b&gt;apples&lt;/b&gt;&nbsp;& pears</description>
<item><title>First frost</title><link>https://example.org/frost</link><pubDate>Wed, 31 Jan 2024 08:00:00 GMT</pubDate>
<dc:creator>Ada Example, Bo Sample</dc:creator><category>weather</category><enclosure url="/frost.mp3" type="audio/mpeg"/>
<content:encoded><![CDATA[<h2>Damage</h2><p>It was <a href="/cold">cold</a>.</p><ul><li>Buds</li></ul><table><tr><td>a</td><td>b</td></tr></table>]]></content:encoded></item>
<item><guid isPermaLink="true">https://example.org/2</guid><author>bo@example.org (Bo Sample)</author><description>No title.

Two paragraphs.</description></item></channel></rss>
