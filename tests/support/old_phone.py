"""What Safari 15.0 lacks, going by MDN's compatibility data, and a Chromium that lacks it too."""

import re

# Each is a pattern, since a script only has to name a feature to depend on it.
NEWER_SCRIPT = r"""
    AbortSignal\.(timeout|any|abort) | FormData\([^()]*, | \.submitter | requestSubmit | \.at\(
    | findLast | \.to(Sorted|Reversed|Spliced) | \.with\( | hasOwn\( | groupBy | fromAsync
    | withResolvers | structuredClone | randomUUID | BroadcastChannel | SharedWorker | \.locks
    | showModal | (show|hide|toggle)Popover | \.inert | checkVisibility | requestIdleCallback
    | URL\.(canParse|parse) | startViewTransition | \(\?<[=!] | \bstatic\s*\{ | :has\(
"""
NEWER_STYLE = r"""
    :has(?=\() | :popover-open | :modal | :user-(in)?valid | @container | @layer | @property
    | container-type | (?<=\d)(cq(w|h|i|b|min|max)|[dsl]v(w|h|min|max)|r?lh)\b | subgrid
    | color-mix | light-dark | \bok(lch|lab) | \b(round|sin|cos)(?=\() | \banywhere\b
    | (?<=overflow:\s)clip | (?<=\()(width|height)(?=\s[<>]) | (?<=[{;\s])&
"""
# Safari 15.0 has these only with -webkit- before them.
PREFIXED = r"(?<![-\w])(appearance|backface-visibility|hyphens|mask(-image)?|user-select)(?=:)"

_WITHOUT_NEWER_SCRIPT = """
    delete AbortSignal.timeout;
    delete SubmitEvent.prototype.submitter;
    delete HTMLFormElement.prototype.requestSubmit;
    delete Navigator.prototype.wakeLock;
    delete Navigator.prototype.locks;
    for (const name of ["BroadcastChannel", "SharedWorker", "structuredClone"]) delete window[name];
    window.FormData = class extends FormData { constructor(form) { super(form); } };
"""


def make_old(page):
    """Newer CSS is misspelt on its way in, so that Chromium drops just what Safari 15.0 would."""
    unknown = re.compile(f"{NEWER_STYLE} | :focus-visible", re.VERBOSE)

    def age_styles(route):
        response = route.fetch()
        route.fulfill(response=response, body=unknown.sub(r"\g<0>-unknown", response.text()))

    page.add_init_script(_WITHOUT_NEWER_SCRIPT)
    page.route("**/*.css", age_styles)
    return page
