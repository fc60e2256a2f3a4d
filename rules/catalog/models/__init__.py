from rules.catalog.models.base import CatalogRow, Detail, Revision, in_readers_language
from rules.catalog.models.characters import ReadyCharacter
from rules.catalog.models.gear import Gear

__all__ = ["CatalogRow", "Detail", "Gear", "ReadyCharacter", "Revision", "in_readers_language"]
