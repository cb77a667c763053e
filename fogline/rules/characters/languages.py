"""Who can write and read which language."""

from dataclasses import dataclass

from fogline.rules import checks
from fogline.rules.characters.characters import COMMON_TONGUE
from fogline.rules.refusals import not_allowed


@dataclass(frozen=True)
class Literacy:
    languages: tuple[str, ...] = ()
    boundless: bool = False  # True for the game master, who knows every language

    def reads(self, language: str) -> bool:
        return self.boundless or language in self.languages

    def language_for(self, asked: str, *field: checks.Step) -> str:
        """The language to write in: `asked`, or if that is empty, the first that the writer knows."""
        if not asked:
            if not (self.languages or self.boundless):
                raise not_allowed("You know no language to write in.", *field)
            return next(iter(self.languages), COMMON_TONGUE)
        if not self.reads(language := checks.word(asked, *field)):
            known = ", ".join(self.languages) or "none"
            raise not_allowed(f"You cannot write {language}. The languages that you know: {known}.", *field)
        return language
