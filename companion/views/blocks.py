"""The parts that every view is made of. A front that draws each of these, and sends back their taps, is complete.

Every text is already translated, and is plain text. An icon is a name from look/icons.py, or empty.
"""

from dataclasses import dataclass
from enum import StrEnum

from companion.look.badges import Badge
from companion.look.table.scene import Scene
from companion.look.table.seats import SeatingPlan
from companion.table.aims import Aim
from companion.table.command import Command
from companion.table.pictures import DrawnTile, Picture, Tone

Tap = tuple[Command, ...]  # sent back whole; an empty one means that there is nothing to tap


class Size(StrEnum):
    SMALL = "small"
    BODY = "body"
    TITLE = "title"
    LARGE = "large"
    HUGE = "huge"


class Ink(StrEnum):
    """Named as in look/palettes.py."""

    TEXT = "text"
    MUTED = "muted"
    HIGHLIGHT = "highlight"
    GOOD = "good"
    DOUBT = "doubt"
    FAULT = "fault"


class Look(StrEnum):
    MAIN = "main"
    PLAIN = "plain"
    QUIET = "quiet"
    CARD = "card"
    CHOSEN = "chosen"
    DANGER = "danger"


class Source(StrEnum):
    CAMERA_APP = "camera-app"
    GALLERY = "gallery"  # for the live referee, a film too where the device plays them
    BACKUP = "backup"
    CAMERA_FILE = "camera-file"  # a photo or a film of the host's computer, to stand in for its camera
    CAMERA_FOLDER = "camera-folder"


@dataclass(frozen=True)
class Pick:
    """A file that the front has the player choose, since a browser allows that only during a tap."""

    source: Source
    aim: Aim | None = None
    is_a_record: bool = False  # a written one, which a front hands over as it is, like a backup


@dataclass(frozen=True)
class Text:
    text: str
    size: Size = Size.BODY
    ink: Ink = Ink.TEXT
    is_bold: bool = False
    icon: str = ""
    is_centred: bool = False
    lines: int = 0  # if not 0, it always has the height of so many, and shrinks to fit them


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Button:
    """A button with neither a tap nor a pick is disabled. With both, the tap is sent first."""

    label: str
    tap: Tap = ()
    icon: str = ""
    look: Look = Look.PLAIN
    pick: Pick | None = None
    is_icon_only: bool = False  # the label is then for screen readers
    seat: int | None = None  # whose colour fills it
    may_repeat: bool = False  # it is tapped again and again, so a quick second tap is meant


@dataclass(frozen=True)
class TileFace:
    pips: tuple[int, ...]  # one number draws one half
    tap: Tap = ()
    tone: Tone = Tone.PLAIN  # of its frame
    caption: str = ""
    has_numerals: bool = False  # in place of pips, which are hard to check above six


class Accessory(StrEnum):
    """What stands at the end of an item, and says what a tap does."""

    NONE = "none"
    NEXT = "next"
    PICKER = "picker"
    PENCIL = "pencil"
    CHECK = "check"
    ON = "on"
    OFF = "off"


@dataclass(frozen=True)
class Item:
    """A row: [icon, badge, emblem or picture] title over detail, tiles and lines; value, buttons, ending and grip."""

    title: str
    tap: Tap = ()
    detail: str = ""
    value: str = ""  # large and bold
    icon: str = ""
    seat: int | None = None  # whose colour the title and the icon take
    badge: Badge | None = None
    picture: str = ""  # of a game, in look/pictures; with room to spare, it makes the item a card
    ending: Accessory = Accessory.NONE
    emblem: TileFace | None = None
    tiles: tuple[TileFace, ...] = ()  # they wrap, and a tap on one is a tap on the item
    lines: tuple[tuple[str, str], ...] = ()  # each a name, and a figure at the right
    buttons: tuple[Button, ...] = ()  # small, each an icon over a word
    drag: Tap = ()  # gives it a grip; the entry is the place it is dropped at, among the items of its group
    pick: Pick | None = None


@dataclass(frozen=True)
class Listing:
    """Items that may be hundreds, with no tiles, buttons or grip. It is the last block of a body."""

    items: tuple[Item, ...]


@dataclass(frozen=True)
class Gallery:
    """Items as cards, in as many columns as fit. Each is a picture, a badge or an icon, over a title and a detail."""

    items: tuple[Item, ...]


class Arrangement(StrEnum):
    COLUMN = "column"
    CARD = "card"  # a column on a card
    ROW = "row"  # of equal widths
    FLOW = "flow"  # each as wide as it needs, wrapping
    GRID = "grid"  # two columns of equal widths


@dataclass(frozen=True)
class Group:
    arrangement: Arrangement
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Band:
    """A verdict in colour, readable across the room."""

    tone: Tone
    word: str
    sentence: str = ""
    icon: str = ""  # if not the tone's own


@dataclass(frozen=True)
class Banner:
    """The winner; or, with no headline, a lesson of the demo."""

    headline: str
    lines: tuple[str, ...] = ()
    icon: str = ""


@dataclass(frozen=True)
class Score:
    name: str
    total: int  # counts up briefly from what this name last showed
    seat: int
    tap: Tap = ()
    remark: str = ""
    icon: str = ""
    progress: float | None = None  # towards the limit
    badges: tuple[Badge, ...] = ()  # of its players; left out where it is narrow
    gain: str = ""  # the last round's points, such as "+38". They fly in as the total counts up
    button: Button | None = None  # pressed by a tap on the name; its icon shows where there is room


@dataclass(frozen=True)
class Totals:
    """The sides' scores, each on a tile, as large as the room allows. Compact ones stand two or three abreast."""

    sides: tuple[Score, ...]
    is_compact: bool = False
    are_past: bool = False  # so they neither count up, nor are counted up from


@dataclass(frozen=True)
class Cell:
    total: str
    parts: str = ""  # as on paper, "38 + 25", where there is more than one


@dataclass(frozen=True)
class SheetRow:
    label: str
    cells: tuple[Cell, ...]
    tap: Tap = ()
    icons: tuple[str, ...] = ()
    is_total: bool = False


@dataclass(frozen=True)
class ScoreSheet:
    """The rounds' points. Up to eight columns, no name is clipped and no number wraps. A long one ends a body."""

    columns: tuple[tuple[str, int], ...]  # each a name, and the seat whose colour it takes
    rows: tuple[SheetRow, ...]
    is_whole: bool = False  # it may be long; sideways it shrinks, so that a usual match is seen at once


@dataclass(frozen=True)
class Chart:
    sides: tuple[tuple[str, int], ...]  # each a name, and the seat whose colour it takes
    totals: tuple[tuple[int | None, ...], ...]  # for each side, round by round; None until it has joined
    limit: int | None


@dataclass(frozen=True)
class Photo:
    picture: Picture | None  # None while a camera starts
    taps: tuple[Tap, ...] = ()  # for the first so many outlines
    zooms: bool = False  # in on its outlines
    is_close: bool = False  # it zooms in until only their labels have room round them
    is_own_camera: bool = False  # nothing in it is hidden, so a page may draw the outlines over its own video


@dataclass(frozen=True)
class Line:
    tiles: tuple[DrawnTile, ...]


@dataclass(frozen=True)
class DrawnTable:
    """A table with its players, as large as it fits. In a hero it keeps to its share, whatever the body holds."""

    scene: Scene  # from look/table/drawing.py
    label: str  # for screen readers
    tap: Tap = ()


@dataclass(frozen=True)
class Seating:
    """The players on chairs round a table, which takes the height that is left. Words keep their size, as in any item.

    In the hero of a wide screen, it has the first pane without any band, which then heads the second.
    An item with an icon is ringed. One with a `drag` has its badge dropped on another chair, and the entry is the
    place of that among all the chairs of the screen.
    """

    plan: SeatingPlan
    items: tuple[Item, ...]  # one for each of the plan's chairs
    middle: Button | Line | Photo | None = None


@dataclass(frozen=True)
class Mark:
    at: int
    tone: Tone


@dataclass(frozen=True)
class Timeline:
    """A slider over the steps from 0 to `last`. The step that a finger is on is the entry of the tap."""

    label: str
    tap: Tap
    at: int
    last: int
    marks: tuple[Mark, ...] = ()
    sides: tuple[tuple[str, int], ...] = ()  # none; or the name and seat of the side above the track, and below it
    levels: tuple[float, ...] = ()  # with sides, a bar for each step: from 1, the most for the first, to -1


@dataclass(frozen=True)
class Keypad:
    """Enters a number. What is typed stays until the key of its sheet changes. Enter taps a lone taker."""

    takers: tuple[Button, ...]
    digits: int = 3
    may_be_negative: bool = False


@dataclass(frozen=True)
class TextEntry:
    """A field whose text is the entry of its button's tap."""

    button: Button
    text: str = ""
    longest: int = 60
    goes_on: bool = False  # its sheet stays, so the field is emptied for the next text


@dataclass(frozen=True)
class TilePicker:
    """Picks a tile. Its two halves are the entry of the tap."""

    tap: Tap
    highest: int
    pips: tuple[int, int] | None = None


@dataclass(frozen=True)
class Illustration:
    name: str  # of a picture in look/pictures
    text: str


@dataclass(frozen=True)
class Code:
    """A QR code, with its quiet zone."""

    rows: tuple[str, ...]  # of "1" for dark and "0" for light


Block = (
    Text | Heading | Button | TileFace | Item | Listing | Group | Band | Banner | Totals | ScoreSheet | Chart
    | Photo | Line | DrawnTable | Timeline | Keypad | TextEntry | TilePicker | Illustration | Code | Gallery
    | Seating
)  # fmt: skip
Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Sheet:
    """A panel that lies over the screen. Its controls stay in sight while its body scrolls."""

    title: str
    body: Blocks = ()
    controls: Blocks = ()
    insists: bool = False  # it cannot be dismissed
    key: str = ""
    is_full: bool = False  # it fills the screen, and the photo in its body takes the room that is left


@dataclass(frozen=True)
class Keys:
    """What a keyboard does while no sheet is open. Enter is the main button, and Escape is Back."""

    digit: Tap = ()  # opens a keypad, which the digit is then typed into
    undo: Tap = ()
    redo: Tap = ()


@dataclass(frozen=True)
class Screen:
    """Upright: bar, hero, lead and body (which scroll), foot, actions, main. Wide, hero or lead has its own pane."""

    title: str
    tools: tuple[Button, ...] = ()  # in the bar, after the title
    hero: Blocks = ()  # its last block takes the room that is left
    hero_share: float = 0.36  # of the room, upright; 1 for all that the body leaves
    lead: Blocks = ()
    body: Blocks = ()
    # Takes the room that the body leaves, and is left out where that is too little. On a tablet that lies sideways
    # it has the first pane of a screen with no hero, no lead and no full width. It says nothing that is needed.
    filler: Block | None = None
    foot: Blocks = ()  # stays in sight; on a screen that holds few lines of text it scrolls, before the body
    actions: tuple[Button, ...] = ()  # two to four, each an icon over a word
    main: Button | None = None
    question: Sheet | None = None  # is shown whenever no other sheet is
    keys: Keys = Keys()
    celebrates: bool = False
    is_full_width: bool = False


@dataclass(frozen=True)
class Notice:
    """Says what was just done. The core takes it away after a few seconds."""

    text: str
    button: Button | None = None


@dataclass(frozen=True)
class CameraWish:
    """A page is to keep its camera open and send frames; and to send one sharp photo for each new `still`."""

    is_torch_on: bool = False
    still: int = 0
    aim: Aim | None = None  # sent back with a photo, which may arrive long after it was taken


@dataclass(frozen=True)
class View:
    place: str  # the kind of screen, such as "Scoreboard"
    depth: int  # how many screens lie behind it
    screen: Screen
    sheet: Sheet | None
    notice: Notice | None
    back: Tap  # dismisses the sheet if there is one that allows it, and else leaves the screen; empty on the first
    language: str
    theme: str
    text_size: str
    keeps_awake: bool = False
    camera: CameraWish | None = None
