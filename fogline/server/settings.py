"""Settings, from `FOGLINE_*` environment variables."""

from pathlib import Path

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from fogline.rules.ruleset import Rules, RulesError, rules_with
from fogline.worlds.draft import WorldError
from fogline.worlds.files import read_toml


class SettingsError(Exception):
    pass


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FOGLINE_", env_ignore_empty=True)

    database_url: str = "sqlite:///fogline.db"
    clock_speed: float = Field(default=1, ge=0, le=1_000_000, allow_inf_nan=False)
    rules_file: Path | None = None
    compiled_executor: bool = True

    def rules(self) -> Rules:
        try:
            return rules_with(read_toml(self.rules_file)) if self.rules_file else Rules()
        except RulesError as error:
            raise SettingsError(f"The rules in {self.rules_file} cannot be used: {error}.") from error
        except WorldError as error:
            raise SettingsError(f"FOGLINE_RULES_FILE: {error}") from error


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"FOGLINE_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors())
        raise SettingsError("\n".join(faults)) from error
