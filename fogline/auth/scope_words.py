"""What the consent page says of each scope. Each completes "This app asks to..."."""

SCOPE_WORDS = {
    "MAP_READ": "See where you are, and the land, markers and rumors on your maps",
    "MAP_WRITE": "Add, change and delete your markers, and pass on or dismiss rumors",
    "CONTENT_READ": "See the resources, creatures, treasure and hidden sites that you have found",
    "CHARTS_READ": "See the charts that you hold or have been lent",
    "CHARTS_WRITE": "Draw, copy, share, give away and destroy your charts",
    "EXPEDITIONS_READ": "See your party, and your expeditions with their routes and reports",
    "EXPEDITIONS_WRITE": "Send you on expeditions, recall you, and change your party",
    "GUILD_READ": "See your guilds, their members and their archives",
    "GUILD_WRITE": "Found, join and leave guilds, and manage them and their archives as far as you may",
    "MARKET_READ": "See what is for sale and what has sold, without spending anything",
    "TRADE": "See and spend your coins: buy and sell charts, and post and take contracts",
    "KEYS": "Make further keys with these same rights, and register apps in your name",
    "ADMIN": "Do all that the game master can: see and change the whole world, and act as any player",
    "OBSERVE": "Tell the game what any character has seen, and move them there",
    "FEED_READ": "Read the feed of what every player does, and the game master's audit log",
    "METRICS_READ": "Read the server's metrics",
}
