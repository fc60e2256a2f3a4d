from tests import dom
from tests.campaign.files.conftest import exported
from tests.outside import BOT_TOKEN

SECRET, GROUP = "zebra-secret", -500


def with_rolls(gm):
    for subscription in dom.values(gm.page("notices"), "#feed [name=subscription]", "value"):
        gm.post("notices", do="rolls", subscription=subscription, with_rolls="on")


def test_turns_and_outcomes_go_to_both_and_rolls_if_the_gm_likes(gm, ann, telegram, discord, send):
    telegram.link_feed(gm, GROUP)
    gm.do("tarawa.turn.open", text="The ramp drops.", options=[{"text": "Wade"}])
    ann.do("dice.roll", formula="d4")
    send()
    with_rolls(gm)
    ann.do("dice.roll", formula="d8")
    gm.do("tarawa.turn.resolve", casualties=[])
    gm.do("tarawa.turn.apply", prose="All ashore.")
    send()
    for told in map("".join, (telegram.read(GROUP), discord.messages)):
        assert [word in told for word in ("The ramp drops", "Wade", "1d4", "1d8", "All ashore")] == [1, 1, 0, 1, 1]


def test_only_what_the_shared_screen_may_see_goes_there(gm, ann, bob, discord, send):
    with_rolls(gm)
    gm.do("scene.start", title="The pier", secret_danger="very-dangerous")
    gm.do("tarawa.turn.open", text=f"Open. ||{SECRET}||")
    ann.do("dice.roll", formula="d6", audience="private", comment=SECRET)
    gm.do("dice.roll", formula="d6", audience="blind", comment=SECRET)
    gm.do("log.say", text=SECRET, to=[ann.sheet])
    gm.do("tarawa.turn.resolve", casualties=["light"])
    send()
    gm.do("tarawa.turn.cancel")
    gm.do("table.set", open_groups=False)
    group = gm.do("group.split", sheets=[gm.add_player("Cy").sheet], name="Pier")["group"]
    gm.do("tarawa.turn.open", group=group, text=SECRET)
    send()
    told = "".join(discord.messages)
    assert "Open" in told and SECRET not in told and "light" not in told.lower()


def test_users_text_stays_text_and_a_long_run_is_split(gm, ann, discord, send):
    with_rolls(gm)
    for number in range(30):
        ann.do("dice.roll", formula="d6", comment=f"n{number}n **@everyone** [x](https://example.org) {'_' * 40}")
    gm.do("tarawa.turn.open", text="\\_" * 3000)
    for _ in range(8):
        send()
    told = "".join(discord.messages)
    assert all(told.count(f"n{number}n") == 1 for number in range(30)) and "Turn 1" in told
    assert "@everyone" not in told and "**" not in told and "[x](" not in told


def test_discord_may_ask_to_wait_and_a_deleted_webhook_is_dropped(gm, ann, discord, send):
    discord.failures += [(429, {"retry_after": 60.5}), (404, {"message": "Unknown Webhook"})]
    gm.do("tarawa.turn.open")
    send()
    send(seconds=50)
    assert discord.requests == 1
    send(seconds=10)
    assert ["no longer reach" in one.page() for one in (gm, ann)] == [True, False]


def test_a_group_that_became_a_supergroup_is_followed(gm, telegram, send):
    telegram.link_feed(gm, GROUP)
    telegram.moved[GROUP] = -100500
    gm.do("tarawa.turn.open")
    send()
    send()
    assert "Turn 1" in telegram.read(-100500)[0]


def test_only_a_gm_has_a_say_in_the_feed(gm, ann, discord):
    (subscription,) = dom.values(gm.page("notices"), "[name=subscription]", "value")
    assert ann.post("notices", do="discord", webhook=discord.webhook).status_code == 403
    ann.post("notices", do="unlink", subscription=subscription)
    assert [len(dom.select(one.page("notices"), "#feed .subscription")) for one in (gm, ann)] == [1, 0]


def test_no_address_is_in_a_log_an_export_or_anothers_page(gm, ann, telegram, discord, mail, push, send, caplog):
    telegram.link(ann)
    mail.link(ann)
    push.link(ann)
    telegram.is_down = discord.is_down = push.is_down = True
    gm.do("tarawa.turn.open")
    send()
    seen = gm.everything_seen() + gm.page("notices") + exported(gm).decode() + caplog.text
    assert not any(secret in seen for secret in (BOT_TOKEN, discord.webhook, push.endpoint, "ann@example.org"))


def test_addresses_reach_discord_whole(gm, discord, send):
    addresses = [
        "https://example.org/a_b~c?d=1&e=2",
        "https://example.org/@ann/map",
        "ann@example.org",
        "https://example.org/O'ahu_(a_b)/@21",
    ]
    gm.do("tarawa.turn.open", text=" ".join(addresses))
    send()
    assert set(addresses) <= set(discord.messages[-1].split())


def test_a_forum_channel_with_no_thread_is_dropped_and_the_gm_is_told_why(gm, discord, send):
    discord.failures.append((400, {"code": 220001}))
    gm.do("tarawa.turn.open")
    send()
    send(hours=1)
    assert (discord.requests, "no longer reach" in gm.page(), "thread_id" in gm.page("notices")) == (1, True, True)


def test_the_feed_goes_to_the_topic_in_which_it_was_started(gm, telegram, send):
    command = dom.texts(gm.page("notices"), "#in-a-topic")[0]
    telegram.happen(message=telegram.message(-7, text=command, is_topic_message=True, message_thread_id=41))
    telegram.listen()
    gm.do("tarawa.turn.open", text="The pier")
    send()
    assert [(one["chat"], one["topic"]) for one in telegram.messages] == [(-7, 41)] * 2
    telegram.happen(my_chat_member={"chat": {"id": -7}, "new_chat_member": {"status": "kicked"}})
    telegram.listen()
    assert "no longer reach" in gm.page()
