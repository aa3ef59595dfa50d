from importlib.resources import files

from tests.gestures import choose
from vcexplorer.model.log import log_path
from vcexplorer.ui.about import AboutDialog, LogDialog


def help_entry(window, text):
    next(entry for entry in window.menus.menus["Help"].actions() if text in entry.text()).trigger()


def test_about_offers_every_licence(window):
    help_entry(window, "About")
    about = window.findChild(AboutDialog)
    assert about.choice.currentText() == "Overview"
    assert about.choice.count() == len(list((files("vcexplorer.resources") / "licences").iterdir())) + 1
    choose(about.choice, "Qt")
    assert "lesser general public license" in about.text.toPlainText().lower()
    choose(about.choice, "Qt-notices")
    assert all(part in about.text.toPlainText() for part in ("FreeType", "HarfBuzz", "PCRE2", "XSVG"))


def test_help_shows_the_log_as_plain_text(window):
    log_path().write_text("<b>ZeroDivisionError</b>")
    help_entry(window, "Error log")
    assert window.findChild(LogDialog).text.toPlainText() == "<b>ZeroDivisionError</b>"
