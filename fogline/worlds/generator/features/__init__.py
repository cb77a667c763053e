"""Places and names things on the finished land: towns, roads, areas, sites, dangers and resources."""
