"""A table has catalog rows of its own, which its GM writes."""

from campaign.catalog import editing, keeping, proposals
