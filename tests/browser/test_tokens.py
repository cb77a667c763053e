"""The web client has one GraphQL client, which must never share an answer between two tokens."""

from playwright.sync_api import expect

from tests.support.processes import eventually


def test_a_query_in_flight_is_not_shared_with_the_next_token(gm, home, visit):
    first, second = gm.character(home, name="First"), gm.character(home, name="Second")
    held = []

    def hold_first(route):
        is_first = route.request.headers["authorization"] == f"Bearer {first.token}"
        held.append(route) if is_first else route.continue_()

    seen = visit(first, "/codex", before=lambda page: page.route("**/graphql", hold_first))
    eventually(lambda: seen.page.wait_for_timeout(50) or held)
    seen.page.evaluate("(token) => (location.hash = `token=${token}`)", second.token)
    expect(seen.page.get_by_role("banner")).to_contain_text("Second")
    with seen.page.expect_response(
        lambda r: r.request.headers.get("authorization") == f"Bearer {first.token}"
    ):
        held[0].continue_()
    seen.page.wait_for_timeout(300)
    expect(seen.page.get_by_text("First", exact=True)).to_have_count(0)
