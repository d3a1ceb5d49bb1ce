from pisti_table.hosting.overload import Load


def after(commits):
    load = Load(most_wait_ms=250)
    for second, (tables, waited_ms) in enumerate(commits):
        load.note_commit(tables, waited_ms, now_ms=1000 * second)
    return load.is_too_high


def test_a_queue_that_stands_for_five_seconds_is_overload():
    assert not after([(40, 300)] * 5)
    assert after([(40, 300)] * 6)


def test_one_prompt_commit_ends_it():
    assert not after([(40, 300)] * 9 + [(40, 250)] + [(40, 300)] * 3)


def test_a_slow_disk_under_one_table_is_not_overload():
    assert not after([(1, 900)] * 9)


async def test_under_overload_a_new_table_is_refused_and_a_running_one_goes_on(system, monkeypatch):
    player, newcomer = await (await system.guest()).practice(), await system.guest()

    with monkeypatch.context() as patch:
        patch.setattr(Load, "is_too_high", property(lambda _: True, lambda *_: None), raising=False)
        assert await newcomer.refused("/v1/practice", players=2) == (503, "unavailable")
        await player.play_on(plays=2)

    await newcomer.practice()
