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
_SIGNS = {Tone.GOOD: "check", Tone.DOUBT: "question", Tone.FAULT: "stop", Tone.PLAIN: "eye"}


def draw_text(block: blocks.Text, setting: Setting) -> Widget:
    return (_TextWithIcon if block.icon else _TextBlock)(block, setting)


class _TextBlock(WrappedText):
    def __init__(self, block: blocks.Text, _setting: Setting) -> None:
        alignment = "center" if block.is_centred else "left"
        super().__init__("", getattr(theme, block.size), lines=block.lines, bold=block.is_bold, halign=alignment)

    def show(self, block: blocks.Text) -> None:
        self.text, self.color = block.text, getattr(theme, block.ink)


class _TextWithIcon(Row):
    def __init__(self, block: blocks.Text, setting: Setting) -> None:
        is_small = block.size is Size.SMALL
        side = theme.mark if is_small else theme.big_icon if block.lines > 1 else theme.icon
        self._icon, self._text = Icon(side=side), _TextBlock(block, setting)
        padding = (0, 0, 0 if setting.abreast else theme.gap, 0)
        super().__init__(self._icon, self._text, spacing=theme.tight if is_small else theme.gap, padding=padding)

    def show(self, block: blocks.Text) -> None:
        self._text.show(block)
        self._icon.name, self._icon.colour = block.icon, self._text.color


class HeadingBlock(WrappedText):
    def __init__(self, _block: blocks.Heading, _setting: Setting) -> None:
        super().__init__("", theme.small, theme.muted, bold=True, padding=(0, theme.tight, 0, 0))

    def show(self, block: blocks.Heading) -> None:
        self.text = block.text


class BandBlock(Row):
    def __init__(self, _block: blocks.Band, setting: Setting) -> None:
        size, side = (theme.title, theme.big_icon) if theme.is_cramped else (theme.large, theme.touch)
        self._icon = Icon("", theme.ink, side)
        self._word, self._sentence = (
            WrappedText("", size, theme.ink, bold=True),
            WrappedText("", colour=theme.ink, bold=True),
        )
        self._words = Column(spacing=0)
        padding = (theme.margin, theme.tight if theme.is_cramped else theme.gap)
        super().__init__(self._icon, self._words, fill=theme.clear, padding=padding, spacing=theme.margin)
        if setting.may_stretch:  # what lies under it would change its size with every sentence
            self.least_height = (size + 2 * theme.body) * LINE_HEIGHT + 2 * padding[1]

    def show(self, block: blocks.Band) -> None:
        self.fill, self._icon.name = theme.signal(block.tone), block.icon or _SIGNS[block.tone]
        self._word.text, self._sentence.text = block.word, block.sentence
        self._words.hold([self._word, self._sentence if block.sentence else None])


class BannerBlock(Row):
    def __init__(self, block: blocks.Banner, _setting: Setting) -> None:
        fill, self._ink = (theme.accent, theme.on_accent) if block.headline else (theme.text, theme.background)
        side = theme.icon if not block.headline else theme.big_icon if theme.is_cramped else theme.emblem
        self._icon, self._words = Icon("", self._ink, side), Column(spacing=0)
        padding = (theme.margin, theme.margin if block.headline else theme.gap)
        super().__init__(self._icon, self._words, fill=fill, padding=padding, spacing=padding[1])

    def show(self, block: blocks.Banner) -> None:
        self._icon.name = block.icon or ("trophy" if block.headline else "question")
        is_long = len(block.headline) > _SHORT_HEADLINE and not theme.is_tablet
        size = theme.title if theme.is_cramped or is_long else theme.large
        headline = WrappedText(block.headline, size, self._ink, bold=True) if block.headline else None
        lines = (
            WrappedText(line, theme.body if headline else theme.small, self._ink, bold=True) for line in block.lines
        )
        self._words.hold([headline, *lines])


class IllustrationBlock(Row):
    def __init__(self, block: blocks.Illustration, setting: Setting) -> None:
        self._text = WrappedText()
        super().__init__(
            illustration(block.name), self._text, fill=setting.fill, padding=theme.tight, spacing=theme.margin
        )

    def show(self, block: blocks.Illustration) -> None:
        self._text.text = block.text


class CodeBlock(Image):
    """Black on white in either theme, as cameras expect it."""

    def __init__(self, _block: blocks.Code, _setting: Setting) -> None:
        super().__init__(fit_mode="contain", size_hint_y=None, height=theme.code)

    def show(self, block: blocks.Code) -> None:
        levels = bytes(255 * (module == "0") for row in reversed(block.rows) for module in row for _channel in "rgb")
        texture = Texture.create((len(block.rows),) * 2, colorfmt="rgb")
        texture.blit_buffer(levels, colorfmt="rgb")
        texture.mag_filter = "nearest"
        self.texture = texture
