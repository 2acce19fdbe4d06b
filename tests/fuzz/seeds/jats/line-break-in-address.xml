<article><front><article-meta/></front><back><ref-list><ref><mixed-citation>A page <ext-link href="https://example.org/a&#10;b">here</ext-link></mixed-citation></ref></ref-list></back></article>
