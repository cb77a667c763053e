"""Object layers: each object's class and properties, laid on the hexes beneath it."""

from collections import defaultdict
from collections.abc import Callable

from fogline.rules.hexes import Hex
from fogline.rules.world.land import MovementClass
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.gathering import site_key
from fogline.worlds.placement import Placement
from fogline.worlds.report import counted, listed
from fogline.worlds.spelling import named, plain
from fogline.worlds.tiled.builder import HexBuilder
from fogline.worlds.tiled.layers import ObjectLayer
from fogline.worlds.tiled.pixels import PixelGrid
from fogline.worlds.tiled.properties import filled, texts_in
from fogline.worlds.tiled.shapes import MapObject
from fogline.worlds.tiled.templates import Templates

MAX_OBJECTS = 50_000


def lay_objects(
    layer: ObjectLayer,
    builder: HexBuilder,
    grid: Callable[[], PixelGrid],
    placement: Placement,
    templates: Templates,
    passed_over: list[str],
) -> int:
    """Applies a layer's objects to the hexes beneath them, and returns how many were applied."""
    skipped: dict[str, list[str]] = defaultdict(list)
    shared = texts_in(layer.properties, builder.unknown_properties, builder.words)
    for index, written in enumerate(layer.objects):
        if (detached := templates.detach(written)) is None:
            skipped["whose template cannot be read"].append(_name_of(written))
            continue
        it, tile, own = detached
        name, texts = _name_of(it), filled(shared | tile.texts | own)
        class_ = (it.class_ or it.type or tile.class_).strip()
        texts = _with_class_and_name(texts, class_, it.name.strip(), builder.words)
        if reason := _reason_to_skip(it, texts):
            skipped[reason].append(name)
            continue
        cells = grid().cells_under(it, tile.alignment, layer.offset)
        q, r = placement.hexes(cells[:, 0], cells[:, 1])
        if not (hexes := builder.size.clip(map(Hex, q.tolist(), r.tolist()))):
            skipped["beyond the world's edge"].append(name)
            continue
        if "site_kind" in texts:
            # One object is one site, even where its hexes do not touch.
            texts.setdefault("site_key", site_key(layer.name, index, it.name, it.x, it.y))
        builder.lay(builder.read(texts, tile.unknown, f'Object {name} of layer "{layer.name}"'), hexes, None)
    for reason, names in skipped.items():
        passed_over.append(
            f'{counted(len(names), "object")} of layer "{layer.name}" {reason}: {listed(names)}.'
        )
    return len(layer.objects) - sum(map(len, skipped.values()))


def _name_of(it: MapObject) -> str:
    return f'"{printable(it.name, 40)}"' if it.name else f"id {it.id}"


def _with_class_and_name(texts: dict[str, str], class_: str, name: str, words: Vocabulary) -> dict[str, str]:
    """Adds the fields that an object's class and name imply. Its own properties take priority."""
    if class_ and words.is_sure(class_):
        texts = {"terrain": class_} | texts
    elif named(MovementClass, class_):
        texts = {"movement_class": class_} | texts
    elif plain(class_) == "area":
        texts = {"area": name} | texts if name else texts
    elif class_:
        texts = {"site_kind": class_} | texts
    meant = words.meaning(texts["terrain"]) if "terrain" in texts else None
    return {"site_name": name} | texts if "site_kind" in texts | (meant or {}) else texts


def _reason_to_skip(it: MapObject, texts: dict[str, str]) -> str:
    if not it.visible or it.opacity == 0:
        return "hidden in Tiled"
    if it.text:
        return "holding only text"
    return "" if texts else "with no class and no property of a hex"
