"""A channel is one small file with `send`. Each loads its libraries only when it first sends."""

from campaign.notices.channels import discord, email, push, telegram
from campaign.notices.models import DISCORD, EMAIL, PUSH, TELEGRAM

CHANNELS = {PUSH: push.send, TELEGRAM: telegram.send, EMAIL: email.send, DISCORD: discord.send}
