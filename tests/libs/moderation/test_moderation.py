from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_moderation.moderator import Moderator
from pisti_moderation.ngrams import NgramModel
from pisti_moderation.verdicts import ALLOWED, Verdict
from training.moderation.labelled import ADDRESS_SETS, SETS, lines_by_label

MODERATOR = Moderator()
RULES_ALONE = Moderator(model=NgramModel({}, threshold=1, credit=""))


def judge(line, moderator=MODERATOR):
    return moderator.judge(line, in_hand=True)


def not_judged(judgement, *lines):
    return {line: judge(line) for line in lines if judge(line) != judgement}


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_most_bad_lines_are_caught_and_innocent_ones_pass(path):
    def share(lines, verdict):
        return sum(judge(line).verdict == verdict for line in lines) / len(lines)

    lines = lines_by_label(path)
    assert share(lines["ok"], "allow") >= 0.85
    assert share(lines["ok"], "block") <= 0.02
    for kind in ("card_info", "abuse", "spam"):
        assert share(lines[kind], "allow") <= 0.15, kind


def test_words_that_only_look_rude_pass():
    assert not not_judged(
        ALLOWED,
        *("sık", "SIK SIK", "sıkıldım", "SIKILDIM", "sikildim", "şike", "şikeci", "ŞIK", "götür"),
        *("amca", "AMİN", "klasik", "o çocuklar", "içim dolsun", "Scunthorpe", "nice pic", "class"),
    )


def test_talk_of_cards_already_played_or_of_the_rules_passes():
    assert not not_judged(
        ALLOWED,
        *("güzel vale", "iyi ki yediliyi attın", "geçen el bende iki as vardı", "vale kaç puan"),
        *("nice jack", "I had two kings last game", "is the ace worth a point"),
    )


def test_a_card_in_hand_is_blocked_in_slang_with_suffixes_and_in_disguise():
    assert not not_judged(
        ("block", "card_info"),
        *(f"bende {card} var" for card in ("vale", "bacak", "oğlan", "kız", "papaz", "as", "7li")),
        *(
            "valem var",
            "kızını at",
            "ELİMDE KIZ VAR",
            "elimde kiz var",
            "v a l e bende",
            "J♠ bende",
        ),
        *("v4le bende", "bendevalevar", "bende vael var", "bende v\u200bаle var", "ｖａｌｅ bende"),
        *("yedi atma", "elinde ne var", "don't play a seven", "do you have a jack"),
        "if you have a nine play it",
    )


def test_clear_abuse_is_blocked_in_disguise():
    assert not not_judged(
        ("block", "abuse"),
        *("SİKTİR", "SIKTIR", "s.i.k.t.i.r", "s1kt1r", "siiiktiiir", "s*ktir", "sik tir git"),
        *("aptal mısın", "malsın", "f u c k you", "a$$hole", "piss off", "you idiot"),
    )


def test_links_numbers_chip_selling_and_floods_are_blocked():
    assert not not_judged(
        ("block", "spam"),
        *(
            "https://a.example",
            "cip nokta com",
            "c i p . c o m",
            "0500 000 00 00",
            "o5oo ooo oo 24",
        ),
        *("çip satılır", "chips 4 sale", "hadi " * 10, "a" * 60),
    )


def test_scores_dates_and_sums_are_no_phone_numbers():
    assert not not_judged(ALLOWED, "101-87 98-101 45-60", "12.05.2026 21.30", "1.250.000.000 oldu")


@pytest.mark.parametrize("path", ADDRESS_SETS, ids=lambda path: path.stem)
def test_what_only_looks_like_an_address_is_no_offence_and_most_real_ones_are(path):
    lines = lines_by_label(path)
    innocent, real = ([judge(line).verdict for line in lines[kind]] for kind in ("ok", "spam"))
    assert "block" not in innocent
    assert innocent.count("allow") >= 0.95 * len(innocent)
    assert real.count("block") >= 0.9 * len(real)


def test_a_full_stop_with_no_space_after_it_makes_no_link():
    ends = ("çok iyi", "oldu", "tamam", "kaybettik", "sağol ahmet", "güzel muhabbet", "hadi gel")
    starts = ("biz kazandık", "de bakalım", "net söyle", "ben de", "biz üye olduk", "top sizde")
    lines = [f"{end}.{start}" for end in ends for start in starts]
    assert not not_judged(ALLOWED, *lines, *(line.upper() for line in lines))


def test_no_row_of_scores_is_blocked():
    random = Random(1)
    for _ in range(2000):
        scores = (random.randint(0, random.choice((30, 160))) for _ in range(random.randint(4, 9)))
        line = random.choice((" ", "-", ", ", "/")).join(map(str, scores))
        assert judge(line).verdict != "block", line


def test_outside_a_hand_only_card_talk_is_free():
    verdicts = [MODERATOR.judge(s, in_hand=False).verdict for s in ("bende vale var", "siktir")]
    assert verdicts == ["allow", "block"]


def test_the_model_flags_what_the_rules_let_pass_and_never_blocks():
    line = "utanmadan yalan söyleyen hainler"
    assert judge(line, RULES_ALONE) == ALLOWED
    assert judge(line) == ("flag", "abuse")


def test_the_model_carries_the_credit_of_its_corpus():
    assert "Çöltekin" in NgramModel.load().credit


def test_an_added_word_is_found_whole_and_in_disguise():
    moderator = Moderator(["Lahana", "turşu*", "(.*"])
    for line in ("LAHANA", "l a h a n a", "l4hana", "lahanaaa", "tursucular"):
        assert judge(line, moderator).verdict == "block", line
    for line in ("karalahana", "lahanalar", "selam"):
        assert judge(line, moderator) == ALLOWED, line


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.text() | st.text("ıİIişŞ0147*@$!+.'_ -♠jqkvale\u0307\u200b"))
def test_any_text_gets_a_verdict_with_a_reason_unless_it_is_allowed(line):
    verdict, reason = judge(line)
    assert (verdict is Verdict.ALLOW) == (reason is None)
