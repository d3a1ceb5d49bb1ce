"""Abuse: obscenity, threats and slurs anywhere, and insults when they are aimed at somebody."""

from typing import Final

from pisti_moderation import abuse_words as words
from pisti_moderation.patterns import any_of, listed, phrase
from pisti_moderation.reading import Reading
from pisti_moderation.verdicts import Verdict

KNOWN: Final = "|".join((words.OBSCENE, words.INSULTS, words.NAMES_TR, words.NAMES_EN))

_CLEAR: Final = phrase(words.OBSCENE, words.OBSCENE_PHRASES, words.THREATS)
_AS_SPELLED: Final = phrase(words.OBSCENE_AS_SPELLED)
_IF_DOTTED: Final = phrase(words.OBSCENE_IF_DOTTED)
_INSULT: Final = phrase(words.INSULTS)
_COARSE: Final = phrase(words.COARSE)
# Swearing for emphasis, at nobody.
_EMPHASIS: Final = listed(r"""
    (?:fucking?|fkn|fking)_(?:good|great|nice|awesome|amazing|brilliant|lucky|close|luck|hell)
    (?:what_the|oh|ah|holy)_fuck fucked_(?:it_)?up ^fuck(?:_(?:me|yeah|yes))?(?=$|_,)
""")

_YOU: Final = listed(r"""
    sen seni senin sana senden siz sizi lan ulan herif\w* \w{2,}s[iu]n(?:[iu]z)? you u your youre ur
""")
_ALONE: Final = phrase(
    rf"^(?:(?:stupid|pis|git) )?{words.INSULTS}(?: (?:ortak|partner|teammate))?$"
)
_SCORN: Final = phrase(words.SCORN_EN)
_SOMEBODY: Final = listed("""
    you u your youre ur yourself partner teammate player players guy guys he she hes shes people
""")
_NOT_AT_OTHERS: Final = listed(r"""
    \w+_gibi(?:_\w+){0,2}_\w+(?:[dt][iu][mk]|m[iu]s[iu]m|yorum)
    (?:ben|benim)_(?:ne_|bir_|tam_)?(?:salak|aptal|enayi|keriz)\w*
    (?:salak|aptal)_(?:kafam|ben|telefon\w*|internet\w*|bir_hata\w*|bot\w*) ozurlu_(?:kart|rapor)\w*
    kansiz(?:lik|im)\w*
    (?:im|i_am|i_was|i_feel_like|me|i_played_like)_(?:\w+_){0,3}(?:idiot|moron|loser|jerk)
    losers?_(?:buys|pays|deals|gets|makes|bracket) (?:sore|good|bad)_loser (?:the|no)_losers?
    moby_dick dick_van (?:salag|aptal)im
""")

_HEY_TR: Final = any_of(
    "seni sen lan ulan be ya tam bir bi koca pis oyna hadi sus git oglum resmen"
)
_YOU_ARE: Final = any_of(
    "youre you_are u_r u_are ur you_r you u ya are_you are_u r_u you_play_like"
)
_VERY: Final = any_of("""
    a an so such just really very the absolute complete total little big fat stupid freaking bloody
    damn actual absolutely completely that being
""")
_THINGS: Final = any_of(
    "person lover owner luck move mistake cards? hand talk(?:ing)? me lucky good"
)
_PRAISE: Final = any_of(r"""
    legend genius pro star beast king queen champ\w* master wizard machine natural hero gem bot boss
    monster magician shark god goat ace lifesaver beginner friend human person winner gentleman lady
    expert devil fox beauty treasure sport delight sansli balli usta helal iyi akilli zeki kral
""")
_NAME_CALLING: Final = phrase(
    rf"{words.NAMES_TR}(?:(?: ?m[iu])?s[iu]n(?:[iu]z)?| herif\w*| oglu| kari| surat\w*)",
    rf"(?:seni|ulan|pis|koca) {words.NAMES_TR}(?=$| ,| seni| lan)",
    rf"{_YOU_ARE}(?: {_VERY})* {words.NAMES_EN}(?! {_THINGS}\b)",
)
_BARE_NAME: Final = phrase(
    rf"(?:^|, )(?:{_HEY_TR} )*{words.NAMES_TR}(?:l[ae]r)?(?: {_HEY_TR})*(?=$| ,)",
    rf"(?:lan|oyna|oynasana|artik|git|sus|atsana) {words.NAMES_TR}$",
    r"(?:mal|okuz|odun|davar|sigir|bok) gibi(?: \w+)? \w+(?:s[iu]n|[dt][iu]n|m[ae])(?:[iu]z)?",
    rf"{words.NAMES_TR} (?:bir |bi )?(?:adam|insan|ortak)\w*",
    rf"(?:ortak|ortagim|adam|bunlar|rakip) (?:tam |cok )?(?:bir |bi )?{words.NAMES_TR}",
    # These shapes insult with nearly any word in them.
    rf"(?!{_PRAISE}|(?:bu|su|o|bizim|ne|ya|be) )\w+ (?:herif|kafali|suratli|beyinli|kilikli|tipli)",
    rf"^(?:{words.NAMES_TR}|{words.HARSH}) {words.NAMES_TR}(?:l[ae]r)?$",
    r"(?P<beast>\w+) oglu (?P=beast)",
    r"\w+ (?:tekisin|onde gidenisin|bozuntusu|musveddesi|kilikli|fakiri|yoksunu|dolu seni)",
    rf"(?:youre|you are|ur|u r)(?: such| just)? an? (?:{_VERY} )*(?!{_PRAISE})\w+(?=$| ,)",
    rf"(?:you|u) (?:absolute|little|complete|total|utter|filthy|dirty) (?!{_PRAISE})\w+",
    rf"(?:^|, |what an? )(?:{_VERY} )*(?:trash|clown|pig|donkey|fool|pathetic|useless|stupid)$",
    rf"{words.NAMES_EN} (?:player|partner|noob|kid|cheater|teammate|cow|pig|woman|man|people)s?",
    rf"(?:partner|guy|he|she|hes|shes)(?: is)?(?: {_VERY})* {words.NAMES_EN}",
    rf"(?:you|u) (?:\w+ ){{1,2}}like an? (?:\w+ )?{words.NAMES_EN}",
    rf"(?:stupid|dumb|ugly|fat|filthy|dirty|worthless|useless) (?:{words.NAMES_EN}|old \w+)",
    r"(?:youre|you are|ur|u r) (?:\w+ )?(?:terrible|awful|hopeless|the worst|a waste|a noob)",
    rf"(?:sen|siz|senin gibi|sizin gibi)(?: \w+){{0,3}} {words.NAMES_TR}(?:l[ae]r)?(?:l[ae]|[ae])?",
    r"top musun|^top$",
    rf"{words.NAMES_TR} (?:ortak|oyuncu|adam|insan|cocuk|seni)",
)
# Çakalsın is praise at a card table.
_BANTER: Final = listed(r"(?:seni_)?cakal\w* manyak\w* hayvansin kopek_gibi")


def judge(reading: Reading) -> Verdict:
    line = reading.words
    plain = _EMPHASIS.sub("", line)
    if _CLEAR.search(plain) or _AS_SPELLED.search(reading.spelled):
        return Verdict.BLOCK
    has_emphasis = plain != line
    line = _BANTER.sub("", _NOT_AT_OTHERS.sub("", line))
    insults = _INSULT.findall(line)
    is_rude = _COARSE.search(line) or _BARE_NAME.search(line)
    is_aimed = len(insults) > 1 or is_rude or _YOU.search(line) or _ALONE.search(line)
    if (insults and is_aimed) or _NAME_CALLING.search(line):
        return Verdict.BLOCK
    if insults or has_emphasis or is_rude or (_SCORN.search(line) and _SOMEBODY.search(line)):
        return Verdict.FLAG
    if "ı" in reading.spelled and not reading.is_english and _IF_DOTTED.search(reading.spelled):
        return Verdict.FLAG
    return Verdict.ALLOW
