"""The Hatch build hook that puts the web client in the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebClientHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        web = runpy.run_path(str(Path(self.root, "web", "bundle.py")))
        if web["is_skipped"]():
            return
        try:
            web["bundle"]()
        except web["CannotBuild"] as error:
            raise SystemExit(str(error)) from None
        # An editable install serves `web/build` from the checkout.
        if version != "editable":
            build_data["force_include"][str(web["BUILD"])] = "fogline/server/bundle"
