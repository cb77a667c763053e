"""The cost of reading maps and charts, in the points that an operation is charged."""

CHUNK_POINTS = 25  # to fetch and unpack one chunk
SCAN_POINTS = 50  # to fetch and unpack one chunk, and look at each of its hexes
SEARCH_POINTS = 0.12  # for each hex that a route search visits
QUALITY_POINTS = 0.1  # for each hex of a chart
MERGE_POINTS = 1  # for each hex of a chart that is copied or merged
