"""Prints a page to a PDF through WebKit, whose driver cannot. Run by the system's own Python.

As in Safari, the paper is upright whatever the page asks for, and keeps a margin.
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

MARGIN_POINTS = 18


def print_when_loaded(view, event, output):
    if event != WebKit2.LoadEvent.FINISHED:
        return
    settings, paper = Gtk.PrintSettings(), Gtk.PageSetup()
    settings.set_printer("Print to File")
    settings.set("output-uri", output.as_uri())
    paper.set_paper_size(Gtk.PaperSize.new("iso_a4"))
    for side in ("top", "right", "bottom", "left"):
        getattr(paper, f"set_{side}_margin")(MARGIN_POINTS, Gtk.Unit.POINTS)
    view.job = WebKit2.PrintOperation(web_view=view, print_settings=settings, page_setup=paper)
    view.job.connect("finished", Gtk.main_quit)
    view.job.print_()


if __name__ == "__main__":
    url, output = sys.argv[1:]
    view = WebKit2.WebView(is_ephemeral=True)
    view.connect("load-changed", print_when_loaded, Path(output))
    # A short window, which must not decide the size on paper.
    Gtk.Window(child=view, default_width=1200, default_height=600).show_all()
    view.load_uri(url)
    Gtk.main()
