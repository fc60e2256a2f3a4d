"""Notices reach people whose page is closed: by Web Push, Telegram and email, and in a table's feed."""
