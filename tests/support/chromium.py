"""The system's Chromium, under whichever name it was installed."""

import shutil

# The first needs a third less processor time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
