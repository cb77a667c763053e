// For `new InMemoryCache(cacheOptions)`.
// These have no id. Each is a part of the object that holds it, so two queries' fields of it belong together.
const PARTS = `Atlas Bearings ConsumePreview Cover ExpeditionReport Fix Hex MapKinds Name PlaceGrid Plan
  Quality Route RouteSafety Sensing Server TileArt TrueSite Viewport TileCustom`;
const NODES = "Archive Character Chart Chunk Contract Expedition Guild Listing MapView Marker Place Tile";

export const cacheOptions = {
  possibleTypes: { Node: NODES.split(" "), Part: PARTS.split(/\s+/) },
  typePolicies: { Part: { merge: true } },
};
