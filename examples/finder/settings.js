// Where the game is, and the client id that it gave this site.
export const SERVER = "http://127.0.0.1:8000";
export const CLIENT_ID = "app_...";
