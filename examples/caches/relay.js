// For `new Environment({ network, getDataID })`.
// Each of these shares its id with another type, and Relay would store both as one record.
const SHARE_AN_ID = ["Viewer", "TrueArea", "OverlayDraft"];

export const getDataID = ({ id }, type) => (id && SHARE_AN_ID.includes(type) ? `${type}:${id}` : id);
