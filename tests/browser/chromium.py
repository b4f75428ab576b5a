"""Starting the Chromium that is installed on this machine."""

import shutil

from playwright.sync_api import Browser, Page, Playwright

WIDE = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 375, "height": 553}
PATIENCE_MS = 20_000
# Unlike `localhost`, a browser does not treat this name as secure.
HOME_NETWORK_NAME = "kabale.test"

_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1",
]
# Pages are laid out, hit and animated as ever, but with fewer processes, no images and no pixels.
UNPAINTED = [
    "--force-gpu-mem-available-mb=0",
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--single-threaded-gc --no-opt --no-maglev --min-semi-space-size=32",
    "--disable-site-isolation-trials",
    # Each of these two replaces a switch of Playwright's, so it repeats what we need of that.
    "--disable-features=RenderDocument,PaintHolding,HttpsUpgrades",
    "--blink-settings=imagesEnabled=false,primaryHoverType=2,availableHoverTypes=2"
    ",primaryPointerType=4,availablePointerTypes=4",
]


def find_chromium() -> str | None:
    # The headless shell opens a page in a third of the time, since it builds no window.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright, *more: str) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*_ARGUMENTS, *more])


def delay_network(page: Page, milliseconds: int) -> None:
    session = page.context.new_cdp_session(page)
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", {"latency": milliseconds, **conditions})
