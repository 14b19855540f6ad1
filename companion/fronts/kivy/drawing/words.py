"""The blocks that are only read."""

from kivy.graphics.texture import Texture
from kivy.uix.image import Image
from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Row
from companion.fronts.kivy.widgets.icons import Icon, illustration
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, WrappedText
from companion.table.pictures import Tone
from companion.views import blocks
from companion.views.blocks import Size

_SHORT_HEADLINE = 16  # letters
_MODULE_COLOURS = {"0": b"\xff\xff\xff", "1": b"\0\0\0"}  # of a QR code, in RGB
_SIGNS = {Tone.GOOD: "check", Tone.DOUBT: "question", Tone.FAULT: "stop", Tone.PLAIN: "eye"}


def draw_text(block: blocks.Text, setting: Setting) -> Widget:
    """Makes a text's widget, with its icon if it has one."""
    if block.icon:
        return _TextWithIcon(block, setting)
    return _TextBlock(block, setting)


class _TextBlock(WrappedText):
    def __init__(self, block: blocks.Text, _setting: Setting) -> None:
        alignment = "center" if block.is_centred else "left"
        size = getattr(theme, block.size)
        super().__init__("", size, lines=block.lines, bold=block.is_bold, halign=alignment)

    def show(self, block: blocks.Text) -> None:
        self.text = block.text
        self.color = getattr(theme, block.ink)


class _TextWithIcon(Row):
    def __init__(self, block: blocks.Text, setting: Setting) -> None:
        is_small = block.size is Size.SMALL
        if is_small:
            side = theme.mark
        elif block.lines > 1:
            side = theme.big_icon
        else:
            side = theme.icon
        self._icon = Icon(side=side)
        self._text = _TextBlock(block, setting)
        spacing = theme.tight if is_small else theme.gap
        is_in_a_flow = not setting.abreast
        room_after = theme.gap if is_in_a_flow else 0
        super().__init__(self._icon, self._text, spacing=spacing, padding=(0, 0, room_after, 0))

    def show(self, block: blocks.Text) -> None:
        self._text.show(block)
        self._icon.name = block.icon
        self._icon.colour = self._text.color


class HeadingBlock(WrappedText):
    """The small title of what follows it."""

    def __init__(self, _block: blocks.Heading, _setting: Setting) -> None:
        super().__init__("", theme.small, theme.muted, bold=True, padding=(0, theme.tight, 0, 0))

    def show(self, block: blocks.Heading) -> None:
        self.text = block.text


class BandBlock(Row):
    """A verdict in the colour of its tone: a sign, a word, and perhaps a sentence."""

    def __init__(self, _block: blocks.Band, setting: Setting) -> None:
        word_size = theme.title if theme.is_cramped else theme.large
        sign_side = theme.big_icon if theme.is_cramped else theme.touch
        self._icon = Icon("", theme.ink, sign_side)
        self._word = WrappedText("", word_size, theme.ink, bold=True)
        self._sentence = WrappedText("", colour=theme.ink, bold=True)
        self._words = Column(spacing=0)
        padding = (theme.margin, theme.spacing)
        super().__init__(self._icon, self._words, fill=theme.clear, padding=padding, spacing=theme.margin)
        if setting.may_stretch:  # room for two lines, or what lies under it would change its size with every sentence
            self.least_height = (word_size + 2 * theme.body) * LINE_HEIGHT + 2 * theme.spacing

    def show(self, block: blocks.Band) -> None:
        self.fill = theme.signal(block.tone)
        self._icon.name = block.icon or _SIGNS[block.tone]
        self._word.text = block.word
        self._sentence.text = block.sentence
        self._words.hold([self._word, self._sentence if block.sentence else None])


def draw_banner(block: blocks.Banner, _setting: Setting) -> Widget:
    """Makes the widget for who has won, or the one for a lesson."""
    return _WinnersBlock() if block.headline else _LessonBlock()


class _WinnersBlock(Column):
    def __init__(self) -> None:
        super().__init__(spacing=0)

    def show(self, block: blocks.Banner) -> None:
        is_long = len(block.headline) > _SHORT_HEADLINE and not theme.is_tablet
        size = theme.title if theme.is_cramped or is_long else theme.large
        headline = WrappedText(block.headline, size, theme.highlight, bold=True, halign="center")
        self.hold([headline, *(WrappedText(line, theme.small, halign="center") for line in block.lines)])


class _LessonBlock(Row):
    def __init__(self) -> None:
        self._icon = Icon("", theme.background)
        self._words = Column(spacing=0)
        super().__init__(self._icon, self._words, fill=theme.text, padding=(theme.margin, theme.gap))

    def show(self, block: blocks.Banner) -> None:
        self._icon.name = block.icon or "question"
        self._words.hold(WrappedText(line, theme.small, theme.background, bold=True) for line in block.lines)


class IllustrationBlock(Row):
    """One of the app's own pictures, with a text beside it."""

    def __init__(self, block: blocks.Illustration, setting: Setting) -> None:
        self._text = WrappedText()
        picture = illustration(block.name)
        super().__init__(picture, self._text, fill=setting.fill, padding=theme.tight, spacing=theme.margin)

    def show(self, block: blocks.Illustration) -> None:
        self._text.text = block.text


class CodeBlock(Image):
    """A QR code, black on white in either theme, as cameras expect it."""

    def __init__(self, _block: blocks.Code, _setting: Setting) -> None:
        super().__init__(fit_mode="contain", size_hint_y=None, height=theme.code)

    def show(self, block: blocks.Code) -> None:
        side = len(block.rows)
        modules = "".join(reversed(block.rows))  # a texture starts with its bottom row
        texture = Texture.create((side, side), colorfmt="rgb")
        texture.blit_buffer(b"".join(_MODULE_COLOURS[module] for module in modules), colorfmt="rgb")
        texture.mag_filter = "nearest"
        self.texture = texture
