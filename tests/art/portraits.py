"""Eighteen faces, each put together from a few flat shapes on a square of 100."""

INK = "#1d1a17"
SKINS = {"pale": "#f0c9a8", "tan": "#d9a477", "olive": "#b9845a", "brown": "#8a5a3b", "dark": "#5f3d29"}


def shape(outline, fill):
    return f'<path d="{outline}" fill="{fill}"/>'


def line(outline, colour=INK, width=1.6):
    return f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def disc(x, y, radius, fill):
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


# Each takes a colour. Those in BEHIND are drawn before the head.
BEHIND = {
    "long hair": lambda colour: shape("M27 46C25 14 75 14 73 46l3 34H24z", colour),
    "bob": lambda colour: shape("M26 48C22 12 78 12 74 48l1 18H25z", colour),
    "curls": lambda colour: "".join(
        disc(*at, 14, colour) for at in ((32, 36), (42, 24), (58, 24), (68, 36), (30, 50), (70, 50))
    ),
    "bun": lambda colour: disc(50, 17, 10, colour),
    "hood": lambda colour: shape("M20 84C14 34 30 12 50 10c20 2 36 24 30 74z", colour),
}
IN_FRONT = {
    "fringe": lambda colour: shape("M30 48C26 16 74 16 70 48 66 40 62 35 60 32 52 39 40 40 30 48z", colour),
    "short hair": lambda colour: shape("M31 45C27 17 73 17 69 45l-4-11c-9-3-21-3-30 0z", colour),
    "crest": lambda colour: shape("M44 33 42 17l5 3 3-9 3 9 5-3-2 16z", colour),
    "helmet": lambda colour: (
        shape("M22 46c3-2 3-6 4-11C30 10 70 10 74 35c1 5 1 9 4 11-6 1-8-5-28-6-20 1-22 7-28 6z", colour)
        + shape("M36 24q8-5 12 1-5 6-12-1zM55 29q8-4 12 3-7 4-12-3zM29 35q5-3 9 1-5 3-9-1z", "#00000030")
        + line("M31 46q1 22 13 28", "#4a3f2a", 1.2)
    ),
    "cap": lambda colour: shape("M30 38C29 15 71 15 70 38z", colour) + shape("M27 37h52q1 5-8 4H30z", INK),
    "hat": lambda colour: (
        shape("M33 33l3-19q14 5 28 0l3 19z", colour) + shape("M14 32q36 6 72 0-4 9-36 8-32 1-36-8z", colour)
    ),
    "bandana": lambda colour: shape("M30 40c-1-8 41-8 40 0l9 8-9-3q-20-7-40 0z", colour),
    "goggles": lambda colour: (
        line("M30 34h40", INK, 4) + "".join(disc(x, 33, 7, INK) + disc(x, 33, 5, colour) for x in (42, 58))
    ),
    "shades": lambda colour: shape("M33 45h34v3l-2 7H54l-3-7h-2l-3 7H35l-2-7z", colour),
    "glasses": lambda colour: line(
        "M36 49a6 6 0 1 0 12 0 6 6 0 1 0-12 0M52 49a6 6 0 1 0 12 0 6 6 0 1 0-12 0M48 48h4", colour, 1.2
    ),
    "patch": lambda colour: line("M31 55 67 39", colour, 1.2) + disc(42, 50, 5, colour),
    "moustache": lambda colour: shape("M40 64q3-7 10-4 7-3 10 4-6-2-10-1-4-1-10 1z", colour),
    "beard": lambda colour: (
        shape("M31 53q4 10 10 8 9-4 18 0 6 2 10-8c1 36-39 36-38 0z", colour) + line("M45 66h10", "#00000088")
    ),
    "stubble": lambda colour: shape("M32 56q8 7 18 4 10 3 18-4c-3 25-33 25-36 0z", colour),
    "freckles": lambda colour: "".join(
        disc(*at, 0.7, colour) for at in ((38, 57), (41, 59), (43, 56), (57, 56), (59, 59), (62, 57))
    ),
    "scar": lambda colour: line("M62 42l-3 19M58 56l4 1", colour, 1.2),
    "scarf": lambda colour: shape("M34 76q16 9 32 0l3 8-19 12-19-12z", colour),
    "earring": lambda colour: disc(30, 58, 2, colour),
    "cross": lambda colour: disc(74, 92, 6, "#f1e8d3") + line("M70.5 92h7M74 88.5v7", colour, 2.4),
    "earphones": lambda colour: "".join(disc(x, 52, 6, colour) for x in (29, 71)) + line("M71 56q-2 12-13 12", colour),
}
MOUTHS = {"level": "M45 66h10", "smile": "M44 65q6 5 12 0", "smirk": "M45 67q7 1 11-3", "grim": "M44 67q6-3 12 0"}

# The background, the skin, the clothes, the mouth, and what else there is.
FACES = {
    "marine-1": ("#b7a879", "tan", "#59603a", "grim", {"stubble": "#00000026", "helmet": "#66693f"}),
    "marine-2": ("#9aa98c", "olive", "#4f5836", "smirk", {"moustache": INK, "helmet": "#5b6238"}),
    "marine-3": ("#c9b98d", "pale", "#646a42", "level", {"freckles": "#a5623a", "helmet": "#737548"}),
    "marine-4": (
        "#a99a7c",
        "pale",
        "#555b39",
        "level",
        {"stubble": "#6b4a2a44", "scar": "#a5523a", "helmet": "#5f6540"},
    ),
    "marine-5": ("#8fa5a3", "tan", "#59603a", "smile", {"glasses": INK, "helmet": "#6d7046", "cross": "#a3261c"}),
    "marine-6": ("#bfa680", "olive", "#4f5836", "level", {"earphones": "#2b2925", "cap": "#66693f"}),
    "shooter-1": ("#f08a1c", "tan", "#2a2d32", "smirk", {"long hair": "#7a2615", "fringe": "#7a2615", "shades": INK}),
    "shooter-2": ("#3d84d6", "brown", "#54606c", "level", {"beard": "#2a211c", "cap": "#c42b1c"}),
    "shooter-3": (
        "#c42b1c",
        "pale",
        "#1c1f23",
        "grim",
        {"stubble": "#00000030", "crest": "#ffc60a", "scar": "#a5523a"},
    ),
    "shooter-4": (
        "#ffc60a",
        "olive",
        "#1b4b94",
        "smile",
        {"bob": INK, "fringe": INK, "earring": "#fff", "scarf": "#f4f4f0"},
    ),
    "shooter-5": ("#d9b98a", "tan", "#15171a", "level", {"moustache": "#cfcac0", "hat": "#2a2d32"}),
    "shooter-6": ("#2f9e55", "dark", "#f08a1c", "smile", {"curls": INK, "short hair": INK, "goggles": "#9fd8ff"}),
    "dweller-1": ("#2f6a45", "tan", "#6b5a3c", "level", {"hood": "#8a7549", "fringe": "#3a2a1c", "scarf": "#a3482a"}),
    "dweller-2": ("#6a5a22", "brown", "#33414a", "smile", {"beard": INK, "goggles": "#ffbf47"}),
    "dweller-3": ("#25595c", "pale", "#d8d4c4", "level", {"bun": "#b9b4a8", "short hair": "#b9b4a8", "glasses": INK}),
    "dweller-4": (
        "#7a4a22",
        "olive",
        "#46603f",
        "smirk",
        {"moustache": "#3a2a1c", "earring": "#ffbf47", "hat": "#3a2a1c"},
    ),
    "dweller-5": (
        "#3a4f72",
        "pale",
        "#8a7549",
        "smile",
        {"bob": "#b5541f", "fringe": "#b5541f", "freckles": "#a5623a", "goggles": "#6dfb95"},
    ),
    "dweller-6": (
        "#566030",
        "dark",
        "#5a4632",
        "grim",
        {"long hair": "#8f8a80", "beard": "#8f8a80", "bandana": "#a3482a", "patch": INK},
    ),
}


def portrait(background, skin, clothes, mouth, extras):
    colour = SKINS[skin]
    parts = [
        shape("M0 0h100v100H0z", background),
        disc(50, 48, 42, "#ffffff22"),
        *(BEHIND[name](tint) for name, tint in extras.items() if name in BEHIND),
        shape("M8 100c2-17 18-20 32-23h20c14 3 30 6 32 23z", clothes),
        shape("M42 66h16v12l-8 9-8-9z", colour) + shape("M42 70h16v5q-8 5-16 0z", "#00000028"),
        line("M40 78l10 12 10-12", "#00000044", 2),
        disc(31, 52, 4, colour) + disc(69, 52, 4, colour),
        shape("M31 44c0-26 38-26 38 0v9c0 30-38 30-38 0z", colour),
        disc(42, 50, 1.9, INK) + disc(58, 50, 1.9, INK),
        line("M38 45l8-.5M54 44.5l8 .5") + line("M50 52l-2 7h3", "#00000055", 1.2) + line(MOUTHS[mouth], "#5a2a20"),
        *(IN_FRONT[name](tint) for name, tint in extras.items() if name in IN_FRONT),
    ]
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{"".join(parts)}</svg>'


PORTRAITS = {name: portrait(*face) for name, face in FACES.items()}
