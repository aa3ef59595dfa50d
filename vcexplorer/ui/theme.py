"""The one palette and type scale. Widgets ask `look` each time they paint, and never keep a colour."""

from importlib.resources import files
from string import Template
from typing import Literal, TypeAlias

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette, QPen
from PySide6.QtWidgets import QApplication, QWidget

from vcexplorer.core.charts import Colour
from vcexplorer.ui.application import Application

# Light, then dark. Every colour that is used for text has a contrast of 4.5 or more on a card.
PALETTE = {
    "window": ("#eef1f5", "#11151c"),
    "card": ("#ffffff", "#1b212b"),
    "rim": ("#d9dee6", "#333c4a"),
    "grid": ("#edf0f4", "#262e3a"),
    "control": ("#7e8898", "#758093"),
    "hover": ("#e6edf6", "#2a3443"),
    "ink": ("#18202e", "#eef1f6"),
    "muted": ("#566071", "#a6b0c0"),
    "blue": ("#0a62ad", "#6db7f7"),
    "orange": ("#ad4700", "#ffa45c"),
    "green": ("#08734f", "#52d1a0"),
    "purple": ("#9c2470", "#f590cb"),
    "gold": ("#826000", "#e6c453"),
    "teal": ("#066e82", "#59d0e3"),
    "violet": ("#6244c5", "#b6a4ff"),
    "one": ("#d9eaf8", "#1d3a56"),  # where a hypothesis gives label 1
    "zero": ("#fdeedf", "#3d2d20"),  # and where it gives label 0
}
UNIT_COLOURS: tuple[Colour, ...] = ("green", "violet", "gold", "ink", "teal", "purple", "muted", "orange")
# The sign and colour of each kind of answer.
TONES = {
    "realised": ("✓", "green"),
    "impossible": ("✗", "purple"),
    "undecided": ("?", "gold"),
    "open": ("", "ink"),
}

Role: TypeAlias = Literal["small", "body", "title", "large", "verdict", "heading"]
_SIZES: dict[Role, int] = {"small": 13, "body": 14, "title": 15, "large": 16, "verdict": 22, "heading": 30}
_DASHES = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
    "dash-dot": Qt.PenStyle.DashDotLine,
    "none": Qt.PenStyle.NoPen,
}
_ROLES = {
    "Window": "window",
    "WindowText": "ink",
    "Base": "card",
    "AlternateBase": "grid",
    "Text": "ink",
    "Button": "card",
    "ButtonText": "ink",
    "Highlight": "blue",
    "Accent": "blue",
    "HighlightedText": "card",
    "Link": "blue",
    "PlaceholderText": "muted",
    "ToolTipBase": "card",
    "ToolTipText": "ink",
}


class Look(QObject):
    changing = Signal()  # what would be built anew in any case can go now, and need not be restyled
    restyling = Signal()  # there is a new style sheet
    changed = Signal()  # and the widgets on screen wear it

    def __init__(self) -> None:
        super().__init__()
        self.dark = False
        self.scale = 1.0
        self.sheet = ""
        self._family = ""
        self._fonts: dict[tuple[Role, bool], QFont] = {}
        self._colours: dict[tuple[str, float], QColor] = {}

    def colour(self, name: str, opacity: float = 1) -> QColor:
        if (name, opacity) not in self._colours:
            self._colours[name, opacity] = QColor(PALETTE[name][self.dark])
            self._colours[name, opacity].setAlphaF(opacity)
        return self._colours[name, opacity]

    def pen(self, name: str, width: float = 1, stroke: str = "solid", opacity: float = 1) -> QPen:
        return QPen(self.colour(name, opacity), width * self.scale, _DASHES[stroke], Qt.PenCapStyle.FlatCap)

    def font(self, role: Role = "body", bold: bool = False) -> QFont:
        if (role, bold) not in self._fonts:
            font = self._fonts[role, bold] = QFont(self._family)
            font.setPixelSize(self.px(_SIZES[role]))
            font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
            font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
            font.setFeature(QFont.Tag("cv05"), 1)  # an l with a tail, so that ln cannot be read as In
        return self._fonts[role, bold]

    def px(self, length: float) -> int:
        """A length at the present scale."""
        return round(length * self.scale)

    def apply(self, *, dark: bool | None = None, scale: float | None = None) -> None:
        """Change the theme or the size of type, and tell the widgets."""
        wanted = self.dark if dark is None else dark, scale or self.scale
        if self._family and wanted == (self.dark, self.scale):
            return
        self.changing.emit()
        self.dark, self.scale = wanted
        self._fonts.clear()
        self._colours.clear()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        resources = files("vcexplorer.resources")
        if not self._family:
            for weight in ("SemiBold", "Regular"):
                number = QFontDatabase.addApplicationFont(str(resources / "fonts" / f"Inter-{weight}.otf"))
            self._family = QFontDatabase.applicationFontFamilies(number)[0]
            if not isinstance(application, Application):  # which begins with this style
                application.setStyle("Fusion")
            # Qt's own few icons will do, and searching the desktop's for each takes tens of milliseconds.
            QIcon.setThemeSearchPaths([":/icons"])
        palette = QPalette(self.colour("card"), self.colour("window"))
        for role, name in _ROLES.items():
            palette.setColor(QPalette.ColorRole[role], self.colour(name))
            if name == "ink":
                palette.setColor(
                    QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], self.colour("control")
                )
        application.setPalette(palette)
        application.setFont(self.font())
        values = {name: shades[self.dark] for name, shades in PALETTE.items()}
        values |= {role: f"{self.px(size)}px" for role, size in _SIZES.items()}
        values |= {f"px{length}": f"{self.px(length)}px" for length in range(25)}
        values["images"] = str(resources / "style").replace("\\", "/")
        sheet = (resources / "style" / "window.qss").read_text(encoding="utf-8")
        self.sheet = Template(sheet).substitute(values)
        self.restyling.emit()
        self.changed.emit()


look = Look()


class Restyler(QObject):
    """Keeps a part of the window, and all that is in it, in the style sheet.

    The application has no sheet of its own, since Qt would restyle hundreds of hidden widgets at each change.
    A hidden part waits until it is shown.
    """

    def __init__(self, part: QWidget) -> None:
        super().__init__(part)
        self.part = part
        look.restyling.connect(self._follow)
        part.installEventFilter(self)

    def restyle(self) -> None:
        if self.part.styleSheet() != look.sheet:
            self.part.setStyleSheet(look.sheet)

    def _follow(self) -> None:
        if self.part.isVisible():
            self.restyle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Polish, QEvent.Type.Show):
            self.restyle()
        return False


def set_up_dialog(dialog: QWidget, title: str) -> None:
    """Give a dialog the theme and a title, and have it deleted when it closes."""
    Restyler(dialog)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
