"""A tab that shows markup under the site's stylesheets, and runs none of its scripts.

Whatever is only looked at goes here. That spares a page load, and axe is compiled only once.
"""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.chromium import PHONE, WIDE
from tests.browser.table import Table
from tests.support.playing import start

_SHOW = """async (html) => {
    const root = document.documentElement;
    const [, language, classes] = html.match(/<html lang="(.*?)" class="(.*?)"/);
    Object.assign(root, { hidden: true, lang: language, className: classes, innerHTML: html });
    const sheets = [...root.querySelectorAll("[rel=stylesheet]")];
    await Promise.all(sheets.map((sheet) => new Promise((loaded, failed) => {
        Object.assign(sheet, { onload: loaded, onerror: failed });
    })));
    root.hidden = false;
    scrollTo(0, 0);
    await document.fonts.load("1em Roboto Slab");
    for (const animation of document.getAnimations()) animation.finish();
}"""
# Only the violations come back: the rest of axe's report is large, and slow to hand over.
RUN_AXE = """([part, runOnly]) => axe
    .run(part ?? document, { resultTypes: ["violations"], ...(runOnly && { runOnly }) })
    .then(({ violations }) => violations
        .flatMap((rule) => rule.nodes.map((node) => [document.title, rule.id, node.html])))"""
# The rules that other colours can break, or a layout that hides words or scrolls.
RULES_OF_LOOKS = [
    "color-contrast",
    "link-in-text-block",
    "scrollable-region-focusable",
    "button-name",
    "link-name",
    "label",
]


class Still(Table):
    def show(self, reply, status=200):
        assert reply.status_code == status, reply.url
        self.page.evaluate(_SHOW, reply.text)
        return self

    def show_layout(self, client, game, layout):
        return self.show(client.get(start(client, game, layout=layout).page))

    def copy(self, table):
        """The page that is open in another tab, as it is now."""
        table.settle()
        self.page.evaluate(_SHOW, table.page.evaluate("document.documentElement.outerHTML"))
        return self

    def violations(self, part=None, rules=None):
        if self.page.evaluate("typeof axe === 'undefined'"):
            self.page.evaluate(AXE_SCRIPT)
        self.page.evaluate("document.documentElement.hidden = false")
        return self.page.evaluate(RUN_AXE, [part, rules])

    def in_the_other_look(self):
        """Light on a wide screen and dark on a phone take turns."""
        # Or it would be laid out after each of the two changes.
        self.page.evaluate("document.documentElement.hidden = true")
        is_wide = self.page.viewport_size == WIDE
        self.page.emulate_media(color_scheme="dark" if is_wide else "light")
        self.page.set_viewport_size(PHONE if is_wide else WIDE)
        return self

    def violations_in_both_looks(self, part=None):
        return self.violations(part) + self.in_the_other_look().violations(part, RULES_OF_LOOKS)
