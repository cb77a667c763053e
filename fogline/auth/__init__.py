"""Who a request comes from, and what they may read.

`credentials` turns a request's token into a `Requester`, by way of `tokens` for Fogline's own keys, or
`logins` and `login_keys` for the game's JWTs. `scopes` lists what a key may do, `access` decides who may read
a map, chart or archive, and `gates` holds the game's rules for single fields, which `fogline.gates` enforces.
"""
