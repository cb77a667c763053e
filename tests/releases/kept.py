"""Where each release's database, exported world and answers are kept."""

from pathlib import Path

KEPT = Path(__file__).parent / "fixtures"


def ask(server, character_id, query):
    """Through the game master, so that no token has to be kept."""
    headers = {"Authorization": f"Bearer {server.gm.token}", "Fogline-Character": character_id}
    answer = server.run(server.http.post("/graphql", json={"query": query}, headers=headers)).json()
    assert "errors" not in answer, answer["errors"]
    return answer["data"]
