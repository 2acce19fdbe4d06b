<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel><title>Journal of Fruit</title></channel><item rdf:about="https://example.org/1"><title>Plums</title><dc:date>2024-01</dc:date></item></rdf:RDF>
