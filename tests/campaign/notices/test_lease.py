from campaign.notices.lease import Holder


def test_one_holds_the_lease_and_a_dead_ones_lapses_within_a_minute(send):
    first, second = Holder(), Holder()
    assert (first.keep(), second.keep()) == (True, False)
    send.wait(seconds=45)
    assert second.keep()
    first.taken = 0
    assert not first.keep()
    second.let_go()
    assert first.keep()
