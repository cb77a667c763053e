"""What reading maps and charts takes, in the points of an operation's cost."""

CHUNK_POINTS = 25  # to fetch and unpack one
SCAN_POINTS = 50  # to do that, and look at each of its hexes
SEARCH_POINTS = 0.12  # for each hex that a route search visits
QUALITY_POINTS = 0.1  # for each hex of a chart
MERGE_POINTS = 1  # likewise, to copy or merge it
