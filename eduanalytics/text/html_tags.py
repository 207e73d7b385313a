"""The tags that editors write: those that begin a line of their own, and the others."""

BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul".split()
)
INLINE_TAGS = frozenset(
    "a abbr audio b big br cite code col colgroup del em embed font head html i iframe img input ins kbd label "
    "link mark meta nobr object q s samp script small source span strike strong style sub sup svg tbody tfoot "
    "thead title tt u var video wbr math mjx-container".split()
)
