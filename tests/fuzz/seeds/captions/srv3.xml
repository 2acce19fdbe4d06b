<timedtext format="3"><body><p t="0" d="4000"><s>Apples</s><s t="600"> fall.</s></p>
<p t="12000" d="3000">- Do they?<br/>- They do.</p><p t="12000" d="3000">- Do they?<br/>- They do.</p><p t="95000">苹果。</p></body></timedtext>
