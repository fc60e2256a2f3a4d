from __future__ import annotations

from campaign.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open("Route 50", real_dice=True)
    june = demo.player("June", might=0, aim=2, expertise=1, personality=1, luck=-1)
    demo.player("Hollis", might=1, aim=0, expertise=2, personality=-1, luck=1)
    demo.gm("scene.start", title="The last gas station", danger="dangerous")
    demo.by(june, "road.move", move="assess", comment="Who is in that pickup?")
