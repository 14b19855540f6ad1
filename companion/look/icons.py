"""The icons, as strokes on a grid of 24 by 24 with y downwards.

Strokes are parted by "|". One is a list of points; "o x,y r [from to]" is a circle or an arc, clockwise from the
right in degrees; "# x,y x,y" is a box with round corners; and a single point is a dot.
"""

import math

from PIL import Image, ImageDraw

Point = tuple[float, float]
GRID = 24
STROKE, DOT = 2.0, 3.0  # their widths, on the grid
_CORNER_RADIUS = 2  # of a box, on the grid
_ARC_STEP = 15  # degrees between the points of an arc
_OVERSAMPLING = 4  # Pillow draws jagged lines, so an icon is drawn so much larger and then reduced

_PHONE = "# 7,2.5 17,21.5|11,18.5 13,18.5"
_PERSON = "o 10,8 3.8|o 10,21 7 185 355"
_HORN = "3,9 7,9 12,4.5 12,19.5 7,15 3,15 3,9"

ICONS = {
    "back": "20,12 4,12|10.5,5.5 4,12 10.5,18.5",
    "next": "9,5 16,12 9,19",
    "previous": "15,5 8,12 15,19",
    "picker": "6,9 12,15 18,9",
    "menu": "12,5|12,12|12,19",
    "close": "6,6 18,18|18,6 6,18",
    "check": "4.5,12.5 9.5,17.5 19.5,6.5",
    "plus": "12,5 12,19|5,12 19,12",
    "minus": "5,12 19,12",
    "undo": "8.5,4.5 4,9 8.5,13.5|4,9 14.5,9|o 14.5,14.5 5.5 -90 90|14.5,20 9,20",
    "redo": "15.5,4.5 20,9 15.5,13.5|20,9 9.5,9|o 9.5,14.5 5.5 90 270|9.5,20 15,20",
    "again": "o 12,12 8 20 325|19.5,3 19.3,8 14.3,7.8",
    "erase": "8,5 21,5 21,19 8,19 2,12 8,5|11.5,9.5 16.5,14.5|16.5,9.5 11.5,14.5",
    "camera": "2.5,7.5 7,7.5 9,4.5 15,4.5 17,7.5 21.5,7.5 21.5,19.5 2.5,19.5 2.5,7.5|o 12,13 3.6",
    "keypad": "6,4|12,4|18,4|6,9.5|12,9.5|18,9.5|6,15|12,15|18,15|12,20.5",
    "eye": "o 12,17.8 11.8 210 330|o 12,6.2 11.8 30 150|o 12,12 2.8",
    "scales": "12,3.5 12,20.5|8,20.5 16,20.5|5,6.5 19,6.5|"
    "2,14 5,6.5 8,14|o 5,14 3 0 180|16,14 19,6.5 22,14|o 19,14 3 0 180",
    "tile": "# 6,1.5 18,22.5|6,12 18,12|12,6.8|9.8,15.3|14.2,18.8",
    "pile": "# 2.5,5 10.5,21|2.5,13 10.5,13|# 13.5,3 21.5,19|13.5,11 21.5,11|6.5,9|17.5,15",
    "person": "o 12,8 4|o 12,22 8 190 350",
    "people": "o 9,8 3.5|o 9,21 6.5 185 355|o 15.5,8 3.5 -80 80|o 15.5,21 6.5 280 355",
    "joins": f"{_PERSON}|19.5,7 19.5,13|16.5,10 22.5,10",
    "leaves": "10,4 4,4 4,20 10,20|10,12 21,12|16.5,7.5 21,12 16.5,16.5",
    "swap": "4,8 20,8|16,4 20,8 16,12|20,16 4,16|8,12 4,16 8,20",
    "grip": "9,6|15,6|9,12|15,12|9,18|15,18",
    "trophy": "7,9 7,3.5 17,3.5 17,9|o 12,9 5 0 180|o 6.5,8.5 3 90 270|o 17.5,8.5 3 -90 90|12,14 12,20|8,20.5 16,20.5",
    "crown": "3,7 8,12 12,5 16,12 21,7 19,19 5,19 3,7",
    "star": "12,3 14.7,9 21.2,9.6 16.3,14 17.7,20.4 12,17.1 6.3,20.4 7.7,14 2.8,9.6 9.3,9 12,3",
    "flag": "5,21 5,4 19,4 15.5,8.5 19,13 5,13",
    "clock": "o 12,12 9|12,7 12,12 15.5,14",
    "settings": "3,6 21,6|3,12 21,12|3,18 21,18|15,3.5 15,8.5|8,9.5 8,14.5|16,15.5 16,20.5",
    "book": "12,6.5 12,20.5|12,6.5 9,4.5 2.5,4.5 2.5,18.5 9,18.5 12,20.5 15,18.5 21.5,18.5 21.5,4.5 15,4.5 12,6.5",
    "list": "9,6 21,6|9,12 21,12|9,18 21,18|4,6|4,12|4,18",
    "chart": "3,4 3,20 21,20|7,15 11,10 15,13 20,6",
    "share": "o 18,5.5 2.6|o 6,12 2.6|o 18,18.5 2.6|8.4,10.7 15.6,6.8|8.4,13.3 15.6,17.2",
    "save": "12,3 12,15|7,10.5 12,15.5 17,10.5|4,17 4,21 20,21 20,17",
    "folder": "2.5,5 9,5 11.5,8 21.5,8 21.5,19.5 2.5,19.5 2.5,5",
    "picture": "# 3,4 21,20|8.5,9.5|4,18.5 10,13.5 13,16 17,11.5 21,15",
    "pencil": "4,20 5,15 16,4 20,8 9,19 4,20|13.5,6.5 17.5,10.5",
    "bin": "4,6.5 20,6.5|9,6.5 9,3.5 15,3.5 15,6.5|6,6.5 7,20.5 17,20.5 18,6.5|10,10.5 10,16.5|14,10.5 14,16.5",
    "warning": "12,3 22,20.5 2,20.5 12,3|12,9.5 12,13.5|12,17",
    "question": "o 12,12 9.5|o 12,9.6 2.8 190 420|13.4,12 12,13.4|12,17",
    "stop": "8,2.5 16,2.5 21.5,8 21.5,16 16,21.5 8,21.5 2.5,16 2.5,8 8,2.5|12,7 12,12.5|12,16.5",
    "play": "7,4 20,12 7,20 7,4",
    "pause": "8,5 8,19|16,5 16,19",
    "fork": "12,21 12,14 5,5|12,14 19,5|4,10 4.5,4.5 10,4.5|20,10 19.5,4.5 14,4.5",
    "dice": "# 3.5,3.5 20.5,20.5|8.5,8.5|15.5,15.5|15.5,8.5|8.5,15.5",
    "torch": "13.5,2.5 5,13.5 11.5,13.5 10.5,21.5 19,10.5 12.5,10.5 13.5,2.5",
    "sound": f"{_HORN}|o 12,12 5 -40 40|o 12,12 9 -45 45",
    "speech": "3,4 21,4 21,16 11,16 6,20.5 6,16 3,16 3,4|8,10|12,10|16,10",
    "sun": "o 12,12 4|12,2 12,4|12,20 12,22|2,12 4,12|20,12 22,12|"
    "5,5 6.3,6.3|17.7,17.7 19,19|5,19 6.3,17.7|17.7,6.3 19,5",
    "phone": _PHONE,
    "closer": "3,3 9,9|9,4 9,9 4,9|21,3 15,9|15,4 15,9 20,9|3,21 9,15|9,20 9,15 4,15|21,21 15,15|15,20 15,15 20,15",
    "further": "3,3 9,9|3,8 3,3 8,3|21,3 15,9|16,3 21,3 21,8|3,21 9,15|3,16 3,21 8,21|21,21 15,15|16,21 21,21 21,16",
    "tilt": "9.5,3 17.5,5.5 12.5,21 4.5,18.5 9.5,3|o 12,12 10 -20 45|22.5,19 19,19.2 18.8,15.7",
    "train": "3,16.5 3,5.5 10,5.5 10,10.5 21,10.5 21,16.5 3,16.5|17,10.5 17,6|7,20|17,20",
}


def strokes(name: str) -> list[list[Point]]:
    """An icon's strokes, each as a list of points."""
    return [_stroke(stroke.split()) for stroke in ICONS[name].split("|")]


def _stroke(words: list[str]) -> list[Point]:
    match words:
        case ["o", middle, *radius_and_angles]:
            return _arc(_point(middle), *map(float, radius_and_angles))
        case ["#", top_left, bottom_right]:
            return _box(*_point(top_left), *_point(bottom_right))
    return [_point(word) for word in words]


def _point(word: str) -> Point:
    x, y = map(float, word.split(","))
    return (x, y)


def _arc(middle: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    x, y = middle
    steps = max(3, round((end - start) / _ARC_STEP))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    radius = _CORNER_RADIUS
    outline = [
        *_arc((right - radius, bottom - radius), radius, 0, 90),
        *_arc((left + radius, bottom - radius), radius, 90, 180),
        *_arc((left + radius, top + radius), radius, 180, 270),
        *_arc((right - radius, top + radius), radius, 270, 360),
    ]
    return [*outline, outline[0]]


def rastered(name: str, side: int) -> Image.Image:
    """An icon as a square picture, white on transparent."""
    large_side = _OVERSAMPLING * side
    scale = large_side / GRID
    mask = Image.new("L", (large_side, large_side))
    pen = ImageDraw.Draw(mask)
    for stroke in strokes(name):
        points = [(x * scale, y * scale) for x, y in stroke]
        is_a_dot = len(points) == 1
        width = scale * (DOT if is_a_dot else STROKE)
        pen.line(points, 255, round(width))
        for point in points:  # rounds the ends and the joints
            pen.circle(point, max(0, width / 2 - 0.5), 255)
    image = Image.new("RGBA", (side, side), "white")
    image.putalpha(mask.reduce(_OVERSAMPLING))
    return image
