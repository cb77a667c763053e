"""Sites to open, and pictures to upload."""

from io import BytesIO

from PIL import Image

from tests.support.client import at

HERE = (10, 5)
PLACE = """
  id kind name description hex { q r } parent { id kind } encounters { id kind name }
  images { zoom width height url } grid { width height rows legend { symbol name passable } }
  tokens { id kind name icon tooltip x y zoom hex { q r } link { id kind } }
"""


def found(gm, kind, *where, key=None, name="Ashford", **more):
    gm.paint(*where or [HERE], site={"key": key or kind, "kind": kind, "name": name, **more})


def visitor(gm, where=HERE, **traits):
    """A character who has explored the hex that they stand on, and those beside it."""
    player = gm.character(where, **traits)
    player.go("AREA_SWEEP")
    return player


def enter(player, selection="id"):
    return player.do("openSite", f"opening {{ place {{ {selection} }} }}")["place"]


def read(client, id=None, selection=PLACE):
    return client.ask(f"query($id: ID) {{ place(id: $id) {{ {selection} }} }}", id=id)


def create(gm, kind, where=None, **input):
    return gm.do("createPlace", "place { id }", kind=kind, hex=where and at(*where), **input)["id"]


def pin(gm, place_id, name="Token", kind="LOCATION", **input):
    input = {"placeId": place_id, "name": name, "kind": kind, "x": 0.5, "y": 0.5} | input
    return gm.do("createPlaceToken", "token { id }", **input)["id"]


def file_of(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def picture(colour="red", size=(40, 30)):
    return file_of(Image.new("RGB", size, colour))


def fetch(client, url, method="GET", headers=None, **more):
    headers = {"Authorization": f"Bearer {client.token}"} | (headers or {})
    return client.server.run(client.server.http.request(method, url, headers=headers, **more))


def put(client, place_id, data, **params):
    return fetch(client, f"/places/{place_id}/image", "PUT", content=data, params=params)


def upload(gm, place_id, data=None, **params):
    """The URL of each image made."""
    response = put(gm, place_id, data or picture(), **params)
    assert response.status_code == 200, response.text
    return [image["url"] for image in response.json()["images"]]


def as_heard(response):
    return response.status_code, sorted(response.headers.items()), response.content
