"""Decides what each tile stands for: by the legend, or else by the tileset, or else with an error."""

from collections import Counter

from fogline.worlds.cells import Job
from fogline.worlds.fields import BLANK, FieldValues, word_key
from fogline.worlds.legend import MAX_TILE_ID, Tiles, how_to_fill_in, table_to_fill_in
from fogline.worlds.report import counted, terrain_of
from fogline.worlds.tiled.builder import Description, HexBuilder
from fogline.worlds.tiled.shapes import TiledMapError
from fogline.worlds.tiled.tilesets import IMAGE, PROPERTY, TERRAIN_TYPE, WANG, Label, Tilesets


class Meanings:
    def __init__(self, job: Job, legend: Tiles, tilesets: Tilesets) -> None:
        self._job, self._words, self._legend, self._tilesets = job, job.words, legend, tilesets
        self.ignored = [id for id, line in legend.items() if not line]
        # Such as a road or a ruin, to lay over any ground.
        self.additions = [id for id, line in legend.items() if line and not job.words.is_ground(line)]
        for id in tilesets.described():
            if id not in legend and id <= MAX_TILE_ID:
                self._sort(id, tilesets.label(id))

    def _sort(self, id: int, label: Label) -> None:
        meant = self._meant_by(label)
        # A tile's properties say more of it than its picture, its Wang colour or a synonym as its class does.
        is_sure = meant and label.source not in (WANG, IMAGE) and self._words.is_sure(label.word)
        is_named = label.source in (PROPERTY, TERRAIN_TYPE) or is_sure
        if meant == {} and label.texts.keys() <= {"terrain"}:
            self.ignored.append(id)
        elif (meant is not None and not self._words.is_ground(meant)) or (label.texts and not is_named):
            self.additions.append(id)

    def _meant_by(self, label: Label) -> FieldValues | None:
        return self._words.meaning(label.word) if label.word else None

    def _name(self, id: int) -> str:
        return f"Tile {id} ({self._tilesets.label(id).hint})"

    def addition(self, id: int, builder: HexBuilder) -> Description:
        if id in self._legend:
            return builder.describe(self._legend[id], self._name(id))
        label = self._tilesets.label(id)
        adds = (meant := self._meant_by(label)) is not None and not self._words.is_ground(meant)
        return builder.read(
            label.texts | ({"terrain": label.word} if adds else {}), label.unknown, self._name(id)
        )

    def grounds(self, shown: Counter[int], builder: HexBuilder) -> dict[int, Description]:
        """The ground for every tile in `shown`, which counts the cells in which each tile is on top."""
        adding = set(self.additions)
        found = {id: self._ground(id, id in adding, builder) for id in sorted(shown)}
        if unknown := [id for id, each in found.items() if not each]:
            raise TiledMapError(self._legend_to_fill_in(unknown, shown))
        return {id: each for id, each in found.items() if each}

    def _ground(self, id: int, adds: bool, builder: HexBuilder) -> Description | None:
        words, label, line = self._words, self._tilesets.label(id), self._legend.get(id)
        has_ground = words.is_ground(self._meant_by(label) or {})
        if adds:  # with nothing beneath it
            if not (has_ground or words.legend.get(BLANK)):
                return None
            ground = words.use(label.word if has_ground else BLANK)
            return builder.describe(words.layered(ground, self.addition(id, builder).values), self._name(id))
        if not line:
            texts = label.texts | {"terrain": label.word}
            return builder.read(texts, label.unknown, self._name(id)) if has_ground else None
        land = words.land_of(line)
        if land != words.land_of({"terrain": (terrain := words.terrain(terrain_of(land, words.rules)))}):
            return builder.describe(line, self._name(id))
        # The line gives only a terrain, so the tile's properties supply the rest.
        texts = {name: text for name, text in label.texts.items() if name != "terrain"}
        if land.terrain_kind or words.rules.land.name_of(texts.get("terrain_kind", "")):
            texts.pop("terrain_kind", None)
        rest = builder.read(texts, label.unknown, self._name(id))
        return builder.describe((rest.values or line) | {"terrain": terrain}, rest.owner)

    def _legend_to_fill_in(self, unknown: list[int], shown: Counter[int]) -> str:
        """From its first table on, the message is valid TOML."""
        labels = {id: self._tilesets.label(id) for id in unknown}
        by_word: dict[str, list[int]] = {}
        for id, label in labels.items():
            if label.word and self._meant_by(label) is None and id not in self._legend:
                by_word.setdefault(word_key(label.word), []).append(id)
        words = {
            word: f"{counted(sum(shown[id] for id in ids), 'cell')}, {counted(len(ids), 'tile')}"
            for word, ids in by_word.items()
        }
        lone = set(self.additions)
        tiles = {
            id: f"{counted(shown[id], 'cell')}{' with no ground beneath' * (id in lone)}, {label.hint}"
            for id, label in labels.items()
        }
        lines = [
            f"No terrain is known for {counted(len(unknown), 'tile')}.",
            *self._tilesets.failures,
            f'{how_to_fill_in(self._job.source, self._job.legend)}, or give each tile a class or a "terrain" '
            "property in Tiled.",
            f'A tile that is only decoration takes {unknown[-1]} = "ignore", and one that lies over the '
            'ground takes its fields, as in { movement_class = "road" }.',
            *(["A word's line serves all the tiles that have that word."] if words else []),
            *(table_to_fill_in("words", words, self._words) if words else []),
            *table_to_fill_in("tiles", tiles, self._words),
        ]
        return "\n".join(lines)
