from pathlib import Path

from campaign.project.settings import *  # noqa: F403
from campaign.project.settings import SHIRMA_GAMES, TEMPLATES

SHIRMA_GAMES.append("tests.coins.game")
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "templates")
