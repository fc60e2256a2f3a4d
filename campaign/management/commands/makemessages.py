from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """This command also collects the phrases that are translated only when they are shown."""

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Phrase"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
