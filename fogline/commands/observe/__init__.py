"""The only commands that copy the truth onto a player's map or chart: expeditions, rumors, opening sites.

`reporting` writes the looks that a game's own server reports.

An expedition goes through three steps:

1. Setting out. `commands.expeditions.expeditions.start_expedition` plans a route from the leader's map alone,
   and stores the `Expedition`. Here, `expeditions.set_out` works out where the party will really go and when,
   and stores that as a secret `Timetable`.
2. Underway. Nothing is written to any map. If the land ahead is edited, `expeditions.retime` updates the
   timetable, and `past` can still read the land that the party has passed as it was.
3. Settling. Once the timetable is due, `expeditions.settle` is called by the server's settler, or by
   `commands.due`. In one transaction it deletes the timetable (so that it settles only once), builds the
   `Observations`, and writes them on each member's map (`arriving`, then `looking.write_up`). If the party is
   lost, they go into each member's notebook instead. A recall does the same, early.

The classes that describe one expedition:

    ExpeditionRequest  what the player asked for: a kind, and a target or a path
    ExpeditionPlan     the route worked out from that request and the leader's map
    Expedition         the stored row: the plan, with its leader, status and dates
    TruePath           secret: the hexes that the party really enters, since it may veer off the plan
    Timetable          secret: that path with its arrival times, stored until the expedition ends
    Observations       what the party saw, worked out when it stops and never stored
    KnownExpedition    what one member is told: the `Expedition` as they know it, and their own report
"""
