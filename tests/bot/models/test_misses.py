from pippish.bot.models.misses import Miss

DAY = 24 * 60 * 60


def test_a_miss_comes_back_at_widening_intervals_until_it_has_been_right_three_times():
    miss, now, waits = Miss.made(0), 0, []
    while miss.due_at:
        waits.append(round((miss.due_at - now) / DAY))
        now = miss.due_at
        miss = miss.tried(now, right=True)
    assert (waits, miss.times_right) == ([1, 3, 7], 3)


def test_an_early_right_answer_counts_for_nothing_and_a_wrong_one_starts_again():
    miss = Miss.made(0).tried(DAY, right=True)
    assert miss.tried(DAY + 60, right=True) == miss
    assert miss.tried(DAY + 60, right=False) == Miss.made(DAY + 60)
