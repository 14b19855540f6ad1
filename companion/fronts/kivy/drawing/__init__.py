"""A widget for each kind of block that a view can hold."""

from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing import cards, entries, groups, items, tiles, words
from companion.fronts.kivy.drawing.chart import ChartBlock
from companion.fronts.kivy.drawing.drawn import Drawer, Setting
from companion.fronts.kivy.drawing.score_sheet import ScoreSheetBlock
from companion.fronts.kivy.drawing.scores import ScoresBlock
from companion.fronts.kivy.drawing.seating import SeatingBlock
from companion.fronts.kivy.drawing.table import DrawnTableBlock
from companion.fronts.kivy.drawing.timeline import TimelineBlock
from companion.views import blocks


def _draw_photo(block: blocks.Photo, setting: Setting) -> Widget:
    from companion.fronts.kivy.drawing.photo import PhotoBlock  # the first screen must not wait for OpenCV

    return PhotoBlock(block, setting)


DRAWERS: dict[type, Drawer] = {
    blocks.Text: words.draw_text,
    blocks.Heading: words.HeadingBlock,
    blocks.Band: words.BandBlock,
    blocks.Banner: words.draw_banner,
    blocks.Illustration: words.IllustrationBlock,
    blocks.Code: words.CodeBlock,
    blocks.Button: items.draw_button,
    blocks.Item: cards.draw_item,
    blocks.Gallery: cards.GalleryBlock,
    blocks.Seating: SeatingBlock,
    blocks.Listing: items.ListingBlock,
    blocks.Group: groups.draw_group,
    blocks.TileFace: tiles.TileBlock,
    blocks.Line: tiles.LineBlock,
    blocks.DrawnTable: DrawnTableBlock,
    blocks.Timeline: TimelineBlock,
    blocks.Totals: ScoresBlock,
    blocks.ScoreSheet: ScoreSheetBlock,
    blocks.Chart: ChartBlock,
    blocks.Photo: _draw_photo,
    blocks.Keypad: entries.KeypadBlock,
    blocks.TextEntry: entries.TextEntryBlock,
    blocks.TilePicker: entries.TilePickerBlock,
}
