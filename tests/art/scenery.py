"""The pictures of the ready adventures: silhouettes against a banded sky, 320 by 120."""

from tests.art.portraits import disc, line, shape


def sky(*colours, horizon=80):
    band = horizon / len(colours)
    return "".join(shape(f"M0 {place * band}h320v120H0z", colour) for place, colour in enumerate(colours))


def ground(top, colour):
    return shape(f"M0 {top}h320v120H0z", colour)


def placed(drawing, x, y, scale=1):
    return f'<g transform="translate({x} {y}) scale({scale})">{drawing}</g>'


def car(colour, lights="#ffd23c"):
    body = shape("M0 0v-8l9-2 7-8h20l8 8 12 2v8z", colour) + shape("M18-16h16l5 6H13z", "#ffffff44")
    return body + disc(12, 0, 5, "#08090a") + disc(45, 0, 5, "#08090a") + shape("M54-7h3v3h-3z", lights)


def palm(colour):
    fronds = "M4-38q-12-8-20 3M4-38q-8-14-17-9M4-38q4-14 14-10M4-38q14-6 19 5M4-38q-9 0-11 10"
    return line("M0 0q5-18 4-38", colour, 2.2) + line(fronds, colour, 2.6)


def smoke(colour):
    return "".join(disc(step * 4, -step * 11, 5 + step * 2.4, colour) for step in range(6))


def man(colour):
    return disc(0, -15, 3, colour) + shape("M-4-12h8l1 12h-10z", colour) + line("M-7-14l14-4", colour, 1.2)


def pole(colour):
    return line("M0 0v-40M-7-35H7M-5-30H5", colour, 1.5)


MESAS = "M0 80V66h30l8-14h36l8 16 40 12zM214 80l14-14 7-20h34l7 17 16 3 7-8h21v22z"
SCENERY = {
    "gas-station": [
        sky("#6e2a2a", "#c4481f", "#f08a1c") + disc(160, 74, 24, "#ffd23c") + shape(MESAS, "#3a1f22"),
        ground(80, "#51301f")
        + ground(96, "#1c1f23")
        + line("M0 110h30M60 110h30M120 110h30M180 110h30M240 110h30", "#ffc60a"),
        shape(
            "M24 58h92v6H24zM32 64h3v30h-3zM104 64h3v30h-3zM56 78h8v16h-8zM76 78h8v16h-8zM132 94V50h2v44z", "#15171a"
        ),
        disc(133, 44, 9, "#c42b1c") + placed(car("#1b4b94"), 190, 104),
    ],
    "canyon": [
        sky("#1a1d33", "#33264a", "#6e2a2a") + disc(236, 26, 11, "#f4f4f0"),
        shape("M0 0h44l14 30 22 8 16 30 30 14H0zM320 8l-30 10-10 30-30 12-22 22h92z", "#2a1618"),
        ground(82, "#3a241a")
        + ground(92, "#15171a")
        + line("M10 108h30M70 108h30M130 108h30M190 108h30M250 108h30", "#ffc60a"),
        shape("M82 97l70-8v18zM238 99l82-10v22z", "#ffd23c44")
        + placed(car("#050506"), 26, 103)
        + placed(car("#1b4b94"), 182, 105),
    ],
    "bridge": [
        sky("#33465c", "#c98a6a", "#ffd9a0")
        + disc(60, 78, 18, "#fff3c9")
        + shape(MESAS, "#6a4a4a")
        + ground(80, "#3d5a70"),
        shape("M0 88h70l-14 32H0zM320 88h-70l14 32h56z", "#2a1d1a") + shape("M0 86h320v5H0z", "#15171a"),
        line("M70 86l22-30h136l22 30M92 56l22 30 23-30 23 30 23-30 23 30 22-30", "#15171a", 2.4),
        placed(car("#2a2d32", "#ff4b33"), 134, 82, 0.8)
        + placed(man("#15171a"), 196, 86)
        + placed(man("#15171a"), 120, 86),
    ],
    "reef": [
        sky("#8d9a94", "#b9b795", "#dccf9f", horizon=62)
        + placed(smoke("#3a352ccc"), 90, 58)
        + placed(smoke("#4a443799"), 220, 58),
        shape("M20 62q140-9 290 0z", "#2f3322")
        + "".join(placed(palm("#2f3322"), x, 60, 0.5) for x in (56, 130, 150, 186, 268)),
        ground(62, "#5f8a84") + ground(88, "#4c7672") + shape("M206 92l-6-14h58l8 8-4 6z", "#23271b"),
        "".join(
            placed(man("#23271b"), *at) for at in ((40, 112, 1.5), (84, 100, 1.1), (122, 92, 0.9), (160, 106, 1.3))
        ),
        line("M28 113h26M74 101h20M148 107h24M104 80v-8M280 104V92M182 76v-6", "#e8eee0"),
    ],
    "seawall": [
        sky("#a79f7f", "#cdbd8c", "#e6d5a0", horizon=70) + placed(smoke("#3a352cbb"), 40, 60),
        "".join(placed(palm("#3b3d28"), x, 70) for x in (20, 118, 290)) + ground(68, "#c9b27c"),
        shape("M170 70q6-22 40-22t44 22z", "#6b6446")
        + shape("M196 59h30v4h-30z", "#15130d")
        + disc(199, 61, 3, "#ffcf5a"),
        ground(104, "#b59d68") + "".join(line(f"M0 {y}h320", "#4a3a24", 6) for y in (86, 93, 100)),
        "".join(placed(man("#23271b"), x, 120, 1.6) for x in (60, 104, 232)),
    ],
    "airstrip": [
        sky("#11151f", "#1c2433", "#333a40")
        + disc(190, 24, 20, "#f6edc822")
        + disc(190, 24, 3, "#fff8d8")
        + line("M190 21q4-9 12-13", "#aaa", 0.6),
        "".join(placed(palm("#0b0d0c"), x, 80, 0.9) for x in (30, 62, 250, 296)) + ground(80, "#4a4a3c"),
        shape("M110 80l8-7 40-2 14-12 5 1-6 12 18 3-2 5z", "#0b0d0c")
        + shape("M0 120v-14q50-14 100 0t110-2 110 2v14z", "#16170f"),
        "".join(placed(man("#16170f"), x, 112, 1.4) for x in (70, 150, 246)),
    ],
    "toll-gate": [
        sky("#3f5a3c", "#8a9a56", "#d9cf7a") + disc(250, 40, 14, "#f6f0b8"),
        shape("M0 80V58h12V46h14v22h10V54h16v26zM270 80V60h10V50h12l6 12h22v18z", "#44502f") + ground(80, "#8a7c4a"),
        shape("M150 80h20l70 40H80z", "#4a4632") + shape("M92 98V66h30v32zM88 66l19-9 19 9z", "#1c2414"),
        line("M122 88h84", "#d9d2a8", 3)
        + line("M134 88h10M158 88h10M182 88h10", "#a3482a", 3)
        + placed(man("#1c2414"), 216, 100, 1.4),
        placed(pole("#1c2414"), 50, 100) + placed(pole("#1c2414"), 276, 104),
    ],
    "salt-flats": [
        sky("#5f7a6a", "#a9b78a", "#ece6b8", horizon=72) + disc(80, 26, 12, "#fffbe0") + ground(72, "#e2dfc8"),
        line(
            "M0 96l50-6 30 12 60-10 40 14 70-12 70 8M50 90l14-14M140 92l-6-16M250 94l10-18M80 102l-10 18M180 106l8 14",
            "#a8a488",
            0.8,
        ),
        shape("M214 74l6-16h48l12 16zM236 58V46h10v12z", "#6a4a30"),
        shape("M186 82q8-6 18 0zM226 87q10-7 22 0zM274 81q7-5 16 0z", "#cfcbae") + placed(man("#2c3420"), 40, 84, 0.8),
    ],
    "lighthouse": [
        sky("#1c2433", "#33465c", "#7d8c99") + shape("M232 27 0 4v44zM240 27l80-9v20z", "#ffe9a355"),
        ground(80, "#22303f") + line("M10 92h40M70 104h50M150 90h26M20 112h30", "#7d8c99", 1),
        shape("M176 120l22-30 24-8h34l30 14 20 24z", "#10141b") + shape("M226 84l4-50h12l4 50z", "#e9e4d6"),
        shape("M228 60h16l1 10h-18zM229 44h14l1 8h-16z", "#9b2d20")
        + shape("M227 34h18v-3h-18zM229 22l7-7 7 7z", "#10141b"),
        disc(236, 27, 4.5, "#ffd23c") + shape("M84 88h34l-6 7H90zM100 87V66l12 19z", "#10141b"),
        shape("M0 74q60-10 130 0t190-2v10H0z", "#c9d2d955"),
    ],
    "pump-room": [
        ground(0, "#07140c") + ground(96, "#0d2416") + shape("M140 0h40l50 96H90z", "#6dfb9514"),
        line("M0 22h70v74M320 36h-60v60M0 44h40v52M320 14H220v30", "#1f5a33", 7),
        disc(160, 66, 26, "#17442a")
        + disc(160, 66, 12, "#07140c")
        + line("M148 66h24M160 54v24", "#2f9a52", 2.4)
        + shape("M126 88h68v10h-68z", "#17442a"),
        shape("M214 104V78h26v26zM220 78V68h14v10zM206 84h8v4h-8z", "#020905") + disc(225, 73, 2, "#ffbf47"),
    ],
}
PICTURES = {
    name: f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 120">{"".join(layers)}</svg>'
    for name, layers in SCENERY.items()
}
