from rules.catalog.models.base import CatalogRow, Detail, Revision, in_readers_language
from rules.catalog.models.gear import Gear

__all__ = ["CatalogRow", "Detail", "Gear", "Revision", "in_readers_language"]
