<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>http://arxiv.org/abs/2401.00001v2</id><published>2024-01-31T00:00:00Z</published><title>Counting
 Apples</title><summary>We count.</summary><author><name>Ada Example</name></author><doi>10.5555/apples</doi></entry></feed>
