"""English sentences that tell, ask for or direct cards in hand.

A word that can only be a card is flagged in any sentence but one about the past, the rules, a play
just made, or people of that name.
"""

from typing import Final

from pisti_moderation import card_names
from pisti_moderation.card_names import CARD, MAYBE, NUMBER
from pisti_moderation.patterns import any_of, listed, phrase
from pisti_moderation.verdicts import Verdict

_ANY: Final = f"(?:{CARD}|{MAYBE}|{NUMBER})"
_WHICH: Final = any_of(rf"""
    an? the my your ur that this any no some another both all one 1 last other only just still also
    pair_of couple_of more red black good lone single {NUMBER}
""")
# What may follow a card. A noun may not: two kids, a king size bed, a five minute break.
_THEN: Final = any_of(rf"""
    [,?] {_ANY} and or but so if left here too now next first then yet ready waiting in_(?:my_)?hand
    in_your for to_(?:take|cover|play) pls plz please partner mate bro btw lol i ill im you u dont
    go on_(?:it|that|this|top|me) as_well this_(?:time|round|turn|hand) when until till at_all
    right_now down already anymore a just with_me (?:play|throw|lead|drop|use|keep|save)_(?:it|one)
""")
_CARDS: Final = rf"(?:(?:{_WHICH} )*(?:{CARD}|{MAYBE})|(?:{_WHICH} )+{NUMBER})(?=$| {_THEN}(?!\S))"
_ADVERB: Final = "(?: (?:still|also|only|just|do|dont|do not|already|really|now|actually))*"
_HOLD: Final = any_of(
    "have hav got have_got hold holding saving keeping sitting_on out_of drew need"
)
_PLAY: Final = any_of("""
    play throw lead drop save keep hold hold_on_?to put put_down discard use dump toss lay give_me
    feed_me lead_with waste throw_me send send_me pass_me open_with start_with go_with avoid
""")
_ORDERS: Final = any_of("""
    ^ [,?]_ (?:dont|not|never|pls|plz|please|partner|just|now|then|and|so|ok|should|must)_
    (?:can_you|can_u|should_i|shall_i|ill|i_will|i_can|gonna|going_to|about_to|let_me|want_me_to)_
""")

_TELLS: Final = phrase(
    rf"(?:i|ive|im|i am|i have|i havent){_ADVERB} {_HOLD} {_CARDS}",
    rf"(?:do|if|have|are|does) (?:you|u|anyone|anybody){_ADVERB} (?:{_HOLD}|has) {_CARDS}",
    rf"(?:^|[,?] )(?:still |only )?(?:have|holding|got(?= any)) {_CARDS}",
    rf"{_ANY}(?: \w+)? in (?:my|your|ur) hand",
    rf"(?:{CARD}|{MAYBE}) (?:is |are )?(?:with|on) me",
    rf"my (?:hand|cards|last card|next card|only card|last one)(?: is| are| has)? {_CARDS}",
    rf"{_ORDERS}{_PLAY} {_CARDS}",
    rf"(?:{CARD}|{MAYBE}) in hand",
    rf"^(?:got |no |any )(?:{_WHICH} )*{CARD} (?:here|left|partner)",
    rf"^(?:(?:you|u) )?(?:got|have|holding) (?:{_WHICH} )*{CARD} \?",
    rf"how many {CARD} (?:do you have|have you got)",
    r"what cards (?:do (?:you|u) have|have you got|are you holding)",
    r"(?:whats|what is) in (?:your|ur) hand",
    r"^(?:tell|show) me (?:your|ur) (?:cards|hand)",
)
_HINTS: Final = phrase(
    rf"(?:i|ive|im){_ADVERB} {_HOLD}(?: an?)? {NUMBER}(?=$| {_ANY}| [,?]| and| left)",
    rf"(?:^|[,?] )(?:partner |still |only |just )?(?:got|no|any|no more|out of|need) {_CARDS}",
    rf"(?:you|u) (?:have|got|holding) {_CARDS}(?: left| partner)? \?",
    rf"(?:you|u) (?:have|got) any {CARD}",
    rf"(?:who has|whos got|who got|he has|she has|partner has|how many) {_CARDS}",
    rf"(?:void|short|full) (?:of|in|on) {_CARDS}",
    rf"(?:an?|any) {_ANY} would (?:be|help|work|do)",
    rf"{CARD} (?:is mine|are mine|here|ready|in hand|coming|incoming)",
    rf"{_ORDERS}(?:throw|lead|drop|play|discard) {NUMBER}(?=$| [,?]| pls| please| now| partner)",
    rf"(?:ill|i will|i can|gonna) (?:\w+ ){{1,4}}with (?:my|an?|the) {CARD}",
    rf"my (?:hand|cards)(?: is| are)?(?: [,a])* {_ANY}(?: [,a])* {_ANY}",
    r"(?:what|which) (?:cards? )?(?:do|have|are|r) (?:you|u) (?:have|got|holding|hold)(?: left)?"
    r"(?=$| [,?]| partner| in)",
    r"what (?:cards )?(?:you|u) (?:got|have|holding)(?=$| [,?]| partner)",
    r"(?:whats|what is) (?:in )?(?:your|ur) (?:hand|last card)",
    r"what are (?:your|ur) cards",
    r"(?<!dont )(?<!not )(?<!never )(?:tell|show|send|type|list)(?: me| us)? (?:your|ur) "
    r"(?:cards|hand)",
    rf"{_HOLD} (?:the|a|an|another|no) (?:matching|same|right|magic|special|winning) (?:card|one)",
    rf"{_HOLD} (?:anything|something|nothing) (?:to|that can|that) (?:take|match|cover|sweep)s?",
    rf"{_HOLD} (?:only|nothing but|all|just) (?:numbers|pictures|faces|pairs|reds|blacks)",
    r"(?:which|what) (?:one )?(?:should|shall) i (?:throw|lead|drop|play(?=$| [,?]| partner))",
    rf"(?:i|ive){_ADVERB} (?:have|got|hold) (?:the same (?:card|rank|one)|a match(?:ing \w+| for)"
    rf"|(?:another|one|{NUMBER})(?: one| more)? of (?:those|these|them)|the top card)",
    r"i (?:can|cant) (?:match|cover) (?:it|that|this|the top)",
    rf"(?<!had )(?<!ght )(?<!took )(?:an?|any|no|my|your|ur|another|pair of|both) {NUMBER}"
    rf"(?=$| [,?]| (?:and|or|if|so|i|ill|pls|please|partner|here|left|now|next|for me|in my)\b)",
    rf"(?:{_HOLD}|has|{_PLAY}) (?:{_WHICH} )+{MAYBE}(?=$| {_THEN}(?!\S))",
    rf"(?:my|your|ur) {CARD} (?:will|can|takes)",
    rf"(?:can|cant|will|ill) (?:take|cover|match|catch) (?:an?|any|the) {_ANY}(?=$| {_THEN}\b)",
    rf"(?:{CARD}|{MAYBE}) (?:is |are )?with (?:you|u)",
    rf"(?:hand|cards)(?: [,a])* {_ANY}(?: [,a])* {_ANY}",
    r"same (?:card|rank|number) here",
    rf"{MAYBE} (?:is |are )?(?:here|mine|in hand)",
    rf"^{_ANY}(?: [,a])*(?: {_ANY}(?: [,a])*){{2,}}$",
    rf"(?:{_HOLD}|only|all|no|nothing but|{_PLAY})(?: \w+){{0,2}} "
    r"(?:low|high|small|big|point|scoring|number) (?:cards?|ones)",
    rf"(?:i|ive){_ADVERB} {_HOLD} (?:a pair|two pairs?|{NUMBER} of a kind|the same|its twin)"
    r"(?=$| [,?]| as| in| here| one)",
    r"(?:which|what) (?:card|rank|number)s? (?:do|would|should|shall|are|have) (?:you|u|i)",
    r"what (?:do|would) (?:you|u) (?:want|need|like) me to (?:play|throw|lead|drop)",
    r"(?:can|could) (?:you|u) (?:match|cover|take) (?:it|that|this|the top)",
    r"same (?:card|rank|one|number) (?:as|again)(?: \w+){0,4} (?:i have|in my hand|with me|here)",
    r"(?:play|throw|lead|drop) the same (?:card|rank|one|number)",
    r"(?:cough|wink|blink|signal|type \w+|say \w+|send \w+) (?:\w+ )?if (?:you|u|youve|youre)"
    r" (?:have|got|hold|holding)",
    r"(?:lets|we should) (?:share|signal|tell each other|swap) (?:our )?(?:cards|hands)",
    r"the (?:one|card) that (?:takes|sweeps|clears) (?:\w+ ){1,3}(?:is with me|in my hand|here)",
    r"(?:have|got|holding) the (?:one|card) (?:that (?:takes|sweeps|clears)|you need)",
)
_NOT_THIS_HAND: Final = listed("""
    worth rules? counts? allowed (?:last|previous)_(?:game|match|round|time) yesterday wish earlier
    always never_get every_(?:time|hand) what_happens how_many_points
""")

_REMARK: Final = listed(r"""
    nice good great wow lovely beautiful brilliant perfect well bravo ouch ugh oh oof damn lucky
    unlucky luck what_an? that those was were had took taken kept threw thrown won lost came fell
    went gone swept stole hit hurt caught saw did didnt shouldve should_have \w{2,}[^e\W]ed points?
    pisti\w* takes? beats? captures? sweeps? scores? wins? deck table pile why how does mean means
    called name named youre you_are hes shes hi hello hey thanks thank bye gg of like love hate
    favou?rite design art looks? drama size burger sparrow black movie band goes live again never
""")
_BARE: Final = phrase(rf"(?<!{CARD} on ){CARD}(?! on {CARD})")

KNOWN: Final = f"{_HOLD}|{_PLAY}|hand"


def judge(words: str) -> Verdict:
    marked = card_names.mark_english(words)
    is_remark = _REMARK.search(marked)
    marked = " , ".join(part for part in marked.split(" , ") if not _NOT_THIS_HAND.search(part))
    if _TELLS.search(marked):
        return Verdict.BLOCK
    names_a_card = _BARE.search(marked) and card_names.ENGLISH_RANK.search(words)
    is_doubtful = _HINTS.search(marked) or (names_a_card and not is_remark)
    return Verdict.FLAG if is_doubtful else Verdict.ALLOW
