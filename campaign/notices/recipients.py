"""The outbox becomes notices for those who have a reason to be told, now that their table has moved on."""

from __future__ import annotations

from collections.abc import Sequence

from django.utils import timezone

from campaign.core.state import TableState
from campaign.engine.perform import writing
from campaign.log.entries import entries
from campaign.models import Entry, Table
from campaign.notices.kinds import FEED
from campaign.notices.models import Notice, Outbox, Subscription
from campaign.notices.reasons import is_for_the_feed, kind_of_entry, moments_of_change, standing_reasons
from campaign.notices.subscriptions import standing, unsubscribe, working

AT_ONCE = 500


def tables_with_news() -> list[int]:
    return list(Outbox.objects.filter(due__lte=timezone.now()).values_list("table", flat=True).distinct())


def sort_out(table_id: int) -> None:
    """The reading is done outside the lock. The rows go only together with the notices that they became."""
    now = timezone.now()
    rows = dict(
        Outbox.objects.filter(table_id=table_id, due__lte=now).order_by("pk").values_list("pk", "seq")[:AT_ONCE]
    )
    table = Table.objects.filter(pk=table_id).first()  # after the rows, so that it has all of their entries
    if table is None:
        return
    unseated = Subscription.objects.filter(table=table).exclude(pk__in=standing().values("pk"))
    if unseated.exists():
        unsubscribe(unseated)

    state = TableState(table)
    news = list(entries(table).filter(seq__in=[seq for seq in rows.values() if seq]).order_by("seq"))
    subscriptions = list(working().filter(table=table))
    held = {(one.subscription_id, one.key): one for one in Notice.objects.filter(subscription__table=table)}
    wanted = {(one.pk, notice.key): notice for one in subscriptions for notice in _notices_for(state, one, news)}
    sorted_for = {one.pk for one in subscriptions}
    passed = [one.pk for key, one in held.items() if one.seq is None and key not in wanted and key[0] in sorted_for]
    alarm = min((moment for moment in moments_of_change(state) if moment and moment > now), default=None)

    with writing():
        still_there = set(Subscription.objects.filter(table=table).values_list("pk", flat=True))
        Notice.objects.filter(pk__in=passed).delete()
        new = (notice for key, notice in wanted.items() if key not in held and key[0] in still_there)
        Notice.objects.bulk_create(new, ignore_conflicts=True)
        Outbox.objects.filter(pk__in=rows).delete()
        Outbox.objects.filter(table=table, seq=None, due__gt=timezone.now()).delete()
        if alarm and still_there:
            Outbox.objects.create(table=table, due=alarm)


def _notices_for(state: TableState, subscription: Subscription, news: Sequence[Entry]) -> list[Notice]:
    seat, news = subscription.seat, [entry for entry in news if entry.seq > subscription.since]
    if seat is None:
        kinds = {one.seq: FEED for one in news if is_for_the_feed(state, one, with_rolls=subscription.with_rolls)}
        found = []
    else:
        viewer = state.viewer(seat)
        kinds = {one.seq: kind for one in news if (kind := kind_of_entry(state, viewer, one))}
        found = [Notice(subscription=subscription, kind=one.kind, key=one.key) for one in standing_reasons(state, seat)]
    return [*(Notice(subscription=subscription, kind=kinds[seq], key=str(seq), seq=seq) for seq in kinds), *found]
