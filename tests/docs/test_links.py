"""The links and the curl examples in the README and in docs/."""

import json
import re
from pathlib import Path

from graphql import build_schema, parse, validate

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors(page):
    """The anchors that GitHub makes from a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_leads_to_a_file_and_a_heading_that_exist():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))]
    assert len(links) > 50
    broken = []
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.relative_to(ROOT)}: {link}")
    assert broken == []


def test_every_query_sent_with_curl_fits_the_schema():
    schema = build_schema((ROOT / "schema.graphql").read_text(encoding="utf-8"))
    bodies = re.findall(r"-d '(.*)'", "".join(page.read_text(encoding="utf-8") for page in PAGES))
    assert len(bodies) >= 5
    for body in bodies:
        assert validate(schema, parse(json.loads(body)["query"])) == [], body
