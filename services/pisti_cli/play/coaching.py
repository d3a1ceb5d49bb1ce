"""The coach's analysis of one seat, as lines of text."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from pisti_cli.play.wording import Language
from pisti_strategy.coach.report import Analysis, Grade, PlayReview

_BAR_WIDTH: Final = 20


class _Words(NamedTuple):
    seat: str
    hand: str
    better: str
    accuracy: str
    mistakes: str
    no_mistakes: str
    place: str
    split: str
    luck: str
    skill: str
    grades: tuple[str, ...]


_WORDS: Final = {
    Language.ENGLISH: _Words(
        seat="Seat {seat}",
        hand="Hand {hand}",
        better="{best} was better by {points:.2f}.",
        accuracy="Accuracy: {accuracy}% of {choices} choices. Points lost: {points:.2f}.",
        mistakes="Costliest mistakes",
        no_mistakes="No mistakes.",
        place="Hand {hand}, play {play}:",
        split="Result {result:+d} = luck {luck:+.2f}, skill {skill:+.2f}",
        luck="luck",
        skill="skill",
        grades=tuple(Grade),
    ),
    Language.TURKISH: _Words(
        seat="Koltuk {seat}",
        hand="{hand}. el",
        better="{best} {points:.2f} puan daha iyiydi.",
        accuracy="İsabet: {choices} seçimde %{accuracy}. Kaybedilen puan: {points:.2f}.",
        mistakes="En pahalı hatalar",
        no_mistakes="Hata yok.",
        place="{hand}. el, {play}. hamle:",
        split="Sonuç {result:+d} = şans {luck:+.2f}, beceri {skill:+.2f}",
        luck="şans",
        skill="beceri",
        grades=("zorunlu", "en iyi", "iyi", "küçük hata", "hata", "büyük hata"),
    ),
}


def coaching_lines(analysis: Analysis, language: Language) -> Iterator[str]:
    words = _WORDS[language]
    yield words.seat.format(seat=analysis.seat)
    for hand in analysis.hands:
        yield ""
        yield words.hand.format(hand=hand.hand)
        yield from (f"  {play.play:>2}. {_verdict(play, language)}" for play in hand.plays)
    yield ""
    if analysis.accuracy is not None:
        yield words.accuracy.format(
            accuracy=analysis.accuracy, choices=analysis.choices, points=analysis.points_lost
        )
    yield words.mistakes if analysis.mistakes else words.no_mistakes
    for play in analysis.mistakes:
        yield f"  {words.place.format(hand=play.hand, play=play.play)} {_verdict(play, language)}"
    yield ""
    yield from _chart(analysis, words)


def _verdict(play: PlayReview, language: Language) -> str:
    words = _WORDS[language]
    grade = words.grades[tuple(Grade).index(play.grade)]
    reason = play.reason.text.tr if language is Language.TURKISH else play.reason.text.en
    if play.points_lost:
        reason = f"{words.better.format(best=play.best, points=play.points_lost)} {reason}"
    return f"{play.card:<3}  {grade:<10}  {reason}"


def _chart(analysis: Analysis, words: _Words) -> Iterator[str]:
    whole = analysis.split
    yield words.split.format(result=whole.result, luck=whole.luck, skill=whole.skill)
    rows = [
        (label, name, points)
        for hand in analysis.hands
        if hand.split is not None
        for label, name, points in (
            (words.hand.format(hand=hand.hand), words.luck, hand.split.luck),
            ("", words.skill, hand.split.skill),
        )
    ]
    longest = max([_BAR_WIDTH, *(abs(points) for _, _, points in rows)])
    for label, name, points in rows:
        bar = "#" * round(_BAR_WIDTH * abs(points) / longest)
        left, right = (bar, "") if points < 0 else ("", bar)
        yield f"  {label:<8}{name:<7}{points:>+7.2f} {left:>{_BAR_WIDTH}}|{right}"
