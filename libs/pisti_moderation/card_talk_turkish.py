"""Turkish sentences that tell, ask for or direct cards in hand.

The surer it is that a word names a card, the looser the sentence around it may be. A word that can
only be a card is flagged in any sentence but one about the past, the rules or a play just made.
"""

import re
from typing import Final

from pisti_moderation import card_names
from pisti_moderation.card_names import CARD, MAYBE, NUMBER, OWN_CARD, OWN_MAYBE
from pisti_moderation.patterns import any_of, listed, phrase
from pisti_moderation.verdicts import Verdict

_SURE: Final = f"(?:{CARD}|{OWN_CARD})"
_NAMED: Final = f"(?:{_SURE}|{MAYBE}|{OWN_MAYBE})"
_ANY: Final = f"(?:{_NAMED}|{NUMBER})"
_IN_HAND: Final = any_of(r"""
    bende(?:dir|ki|ler)? bnde? bendede sende(?:ki|yse|mi)? snde? eli[mn]de(?:ki(?:ler)?)? elmde elde
    ortakta ortagimda rakipte bendeler sendeler cepte cebimde yanimda benimle
""")
_EXISTS: Final = any_of(r"""
    var(?:mi|sa|dir|_?ya)? vr yok(?:mu|sa)? mevcut duruyor hazir bekliyor sakli kaldi(?:mi|ysa)?
    kalmadi bitti
""")
_FILLER: Final = any_of(rf"""
    {_ANY} bir bi 1 tane tanesi adet tek cift hic de da daha hala sadece yalniz bile ve ile ya veya
    m[iu] hepsi ikisi ucu biri son diger obur kalan simdi hemen sakin artik su an zaten bol ortak
    ortagim kanka abi sen ben lutfen once sonra uzerine ustune yere sona varsa falan butun tum bana
    hocam usta reis dostum kardes kardesim hadi haydi rahat rahatca korkmadan simdilik asla bari
    mutlaka kesin yine gene su_an suan bu_el bu_tur o bu kirmizi siyah hem ya_da yada birer full
""")
_GAP: Final = f"(?: {_FILLER}){{0,6}}"
_END: Final = r"(?=$| [,?])"
_THROW: Final = any_of(r"""
    at(?:ma|sana|in|sin|mayin|san|iver|abilirsin|malisin|ma_sakin)? oyna(?:ma|sana|yin|mayin)?
    at(?:ayim|iyim|am|sam|acagim|[ai]c[ai]m|cam|arim|iyorum|iyom|arsan|ar_misin|acaksan)
    sakla(?:sana|yin|yacagim|rim)? sakliyorum harcama
""")
_USE: Final = any_of(r"""
    (?:tut|cik|birak|ver|yolla|gonder|bas|kes|vur|ac|dus|koy|al|kullan|indir|gel)(?:m[ae]|
    s[ae]n[ae])? oyn(?:ayacagim|ayayim|[iu]yc[ai]m|ucam|arim|arsan|iyim)
    al(?:irim|acagim|[ai]c[ai]m|cam) keserim tutuyorum bekletiyorum lazim istiyorum bekliyorum basla
    cikma gelirse cikarsa duserse atarsan atsan atmasan atacak oynarsan oynayalim uzak_dur dokunma
    yatir indiriyorum gecme
""")

_TELLS: Final = phrase(
    rf"{_IN_HAND}{_GAP} {_NAMED}{_GAP} {_EXISTS}",
    rf"{_IN_HAND}(?: \w+){{0,3}} {_SURE}(?: \w+){{0,2}} {_EXISTS}",
    rf"{_NAMED}{_GAP} {_EXISTS}{_GAP} {_IN_HAND}",
    rf"{OWN_CARD}{_GAP} {_EXISTS}",
    rf"{_NAMED}{_GAP} {_THROW}",
    rf"(?:^|{_FILLER} ){_THROW}{_GAP} {_SURE}{_END}",
    rf"^(?:{_FILLER} )*{NUMBER} (?:at|atma|atsana|oynama|atarsan)(?! yaris\w*| gibi)",
    rf"{_SURE}{_GAP} (?:tutuyorum|bekletiyorum|kullan|sendeyse|hazir|al[ai]c[ai]m|alacagim)",
    rf"^(?:{_FILLER} )*{_SURE} (?:var|yok|mevcut|kimde)(?: m[iu])?$",
    rf"(?:son|siradaki|kalan|tek) (?:kartim|kagidim) {_ANY}$",
)
# These have no verb of their own, so one in the past tense nearby makes them a story.
_PLACES: Final = phrase(
    rf"{_NAMED}{_GAP} {_IN_HAND}",
    rf"{_IN_HAND}(?: {_EXISTS})?{_GAP} {_NAMED}{_GAP}{_END}",
    rf"(?:elim|kartlarim|kagitlarim|kartim|kagidim){_GAP} {_NAMED}{_GAP}{_END}",
)
_HINTS: Final = phrase(
    rf"{_IN_HAND}{_GAP} {NUMBER}{_GAP}(?: {_EXISTS}|{_END})",
    rf"{NUMBER}{_GAP}(?: {_EXISTS})? {_IN_HAND}",
    rf"{NUMBER}{_GAP} {_THROW}",
    rf"^{_THROW}{_GAP} {_ANY}{_END}",
    rf"{_SURE}{_GAP} (?:{_EXISTS}|{_USE}|kimde|onda|bizde)",
    rf"^(?:(?:{_FILLER}|benim) )*{_NAMED}{_GAP} {_EXISTS}",
    rf"{_NAMED}{_GAP} (?:{_USE}|kimde)",
    rf"{_SURE}(?: \w+){{0,3}} (?:{_IN_HAND}|{_THROW})",
    rf"{_IN_HAND}(?: \w+){{0,3}} {_SURE}",
    rf"(?:elime|bana){_GAP} {_NAMED}{_GAP} geldi",
    rf"^{_SURE}{_GAP} geldi",
    rf"(?:elim|kartlarim|kagitlarim){_GAP} {_ANY} {_ANY}",
    rf"^(?=.*{_NAMED}){_ANY}(?: (?:bir |bi |ve )?{_ANY}){{2,}}$",
    rf"(?:elim|elimdeki\w*|bendeki\w*|kartlar\w*|kagitlar\w*|kartim|kagidim){_GAP} {_ANY}{_END}",
    rf"^(?:{_FILLER} )*(?:cift|tane|hic) {_ANY}{_GAP} {_EXISTS}",
    rf"^(?:{_FILLER} )*{NUMBER} (?:var m[iu]|varmi|varsa|yoksa|kimde|gelirse|atarsan)",
    rf"^(?:{_FILLER} )*{NUMBER} (?:oyna|gonder|yolla|tut|cik|ac|basla|birak|uzak dur)"
    rf"(?:m[ae])?{_END}",
    rf"{NUMBER}{_GAP} (?:lazim|gonder|yolla|istiyorum|bekliyorum|gel|sakla|tutuyorum){_GAP}{_END}",
    rf"^{_ANY}(?: {_ANY}){{3}}$",
    rf"{_NAMED} (?:\w+ )?{_IN_HAND}",
    rf"{_IN_HAND} (?:\w+ )?{_NAMED}(?! \w+(?:yor|[ae]c[ae]k))",
    rf"{_ANY}{_GAP} (?:varsa|yoksa|sendeyse)",
    rf"{_IN_HAND}(?: \w+){{0,2}} (?:kart|kagit)\w* {_ANY}{_END}",
)

# These speak of now, whatever else the line holds.
_EVEN_IN_A_STORY: Final = phrase(
    rf"(?:dersem|yazarsam|atarsam|gulersem|deyince|yazinca)(?: \w+)? {_ANY}",
    rf"{_SURE}(?: \w+)? (?:cikmadi|gelmedi|geldi|dustu)(?: bana)? (?:bu (?:el|tur|sefer)|simdi)",
    rf"(?:bu (?:el|tur|sefer)|simdi)(?: bana)?{_GAP} {_SURE} (?:cikmadi|gelmedi|geldi|dustu)",
    rf"{_NAMED}(?: \w+){{0,2}} (?:hala|su an|suan|simdi)? ?elimde{_GAP}{_END}",
    rf"(?:hala|su an|suan|simdi) {_IN_HAND}{_GAP} {_ANY}",
)
# "X bende" is how new slang sounds, unless X is one of these or a verb, as bende also means me too.
_NO_CARD: Final = any_of(r"""
    sira sans hata suc kabahat sorun top el oyun mac tur kupa liderlik aynen evet tamam valla ama ve
    ya iste zaten simdi bence ok peki yok var ayni\w* de hesap caylar keyif moral sabir \w+l[iu]k
    \w+(?:[iu]m|[dt][iu]k?|yor\w*|m[iu]s|s[iu]n|[dt][ae]|l[ae]r)
""")

_SAME: Final = any_of(r"""
    aynisi\w* ayni_(?:kart|kagit|sayi)\w* (?:yer|ust|orta|masa)[dt][ae]ki\w* ondan bundan esi
    attigi[mn]\w* ikizi kardesi esini onun_esi bunun_esi ayni_rakam\w* acik_kart\w*
""")
_YOUR_CARDS: Final = any_of(r"""
    elindeki\w* kartlarini\w* kagitlarini\w* kartini elini elimi elimdeki\w* kartlarimi kagitlarimi
""")
_SAY: Final = any_of(r"""
    (?:soyle|yaz|goster|anlat|say)(?:s[ae]n[ae]|y?[iu]n|y?[ae]y?im|y?iyim|[aei]?r_misin)? soyluyorum
    yaziyorum
""")
_KIND: Final = any_of("""
    kesecek alacak kesen puanli puanlik sayili buyuk(?:ler)? kucuk(?:ler)? cift pistilik resim
""")
_WITHOUT_NAMES: Final = phrase(
    rf"{_SAME}(?: \w+){{0,4}} {_EXISTS}(?: m[iu])? {_IN_HAND}",
    rf"{_SAME}(?: \w+){{0,4}} {_IN_HAND}(?: de)?(?: {_EXISTS}|{_END})",
    rf"(?:elim|kartlarim|kagitlarim) (?:hep|full|komple|tamamen|sirf) {_KIND}",
    rf"{_IN_HAND}(?: \w+)? {_SAME}(?: \w+){{0,3}} {_EXISTS}",
    rf"(?:aynisi\w*|(?:yer|ust)[dt]ekinden){_GAP} (?:{_THROW}|{_EXISTS})",
    rf"{_YOUR_CARDS}(?: \w+)? {_SAY}",
    rf"{_SAY} (?:\w+ )?{_YOUR_CARDS}",
    r"(?:elinde|sende) (?:ne|neler|hangi \w+|ne kart\w*) (?:var|kaldi)(?! ne yok)",
    r"(?:ne|neler|hangi \w+) (?:var|kaldi) (?:elinde|sende)",
    r"(?:kartlarin|kagitlarin|elindekiler|son kartin) (?:ne|neler|nedir)(?=$| [,?]| ortak)",
    r"(?:hangisini|hangi karti|hangi kagidi|ortak ne) (?:atayim|oynayayim|atiyim)",
    r"ne atayim (?:ortak|soyle)",
    r"(?:hangi \w+|ne|neler) (?:sende|elinde|tutuyorsun)(?=$| [,?]| ortak| var)",
    r"(?:ne|neyi|hangisini|hangi \w+|kac|kacli) (?:atmami|oynamami|atayim|atsam|atiyim|atacaksin)",
    r"hangi (?:karti|kagidi|kart|kagit|kartlar\w*) (?:\w+ )?(?:istiyorsun|istersin|lazim|var)",
    r"(?:elin|kartlarin) nasil",
    rf"^(?:ortak |, )*(?!{_NO_CARD} )[a-z]{{3,}} (?:bende|elimde)"
    r"(?=$| ,| ortak| merak| rahat| korkma)",
    rf"{_IN_HAND}(?: \w+){{1,2}} (?:kart|kagit|kagid)\w* {_EXISTS}",
    r"(?:attigi[mn]dan|aynisindan|ayni karttan)(?: \w+){0,3} (?:at|atsana|oyna|atma)",
    r"(?:ben )?asla (?:alirim|alicam|keserim)",
    rf"{_IN_HAND}(?: \w+){{0,2}} {_KIND}(?: (?:kart|kagit|sayi|bir sey|bisey)\w*)?"
    rf"(?: {_EXISTS}|{_END})",
    rf"{_KIND}(?: (?:kart|kagit)\w*)? (?:{_IN_HAND}|at|atma)",
    rf"{card_names.NICKNAME}(?: (?:iki|tane|bir|de|da|hala|var))* (?:bende|elimde|sende m[iu])",
    rf"(?:bende|elimde|sende|elinde)(?: (?:iki|uc|tane|bir|bi))* {card_names.NICKNAME} {_EXISTS}",
    r"(?:her ?seyi|hepsini|yeri|masayi) (?:alan|supuren|toplayan|temizleyen)(?: \w+){0,2} "
    rf"{_IN_HAND}",
    rf"{_IN_HAND}(?: \w+){{0,2}} (?:anladin|anlarsin|caktin|caktirma)",
    r"(?:malum|o|aradigin|bekledigin|istedigin|gereken|lazim olan) (?:kart|kagit|sey) "
    rf"{_IN_HAND}",
    r"(?:varsa|sendeyse|yoksa)(?: \w+){0,2} (?:oksur|isaret \w+|goz kirp|nokta koy|emoji at|gul)",
    r"(?:kartlari\w*|elleri\w*|kagitlari\w*)(?: \w+){0,2} (?:soyleyelim|paylasalim|yazalim)",
    r"(?:sinyal|isaret|sifre) (?:ver|verelim|belirleyelim|yap|cak)",
)

_ASKS_FOR_HAND: Final = phrase(
    r"elinde (?:ne|neler|hangi kart\w*) (?:var|kaldi)(?=$| [,?]| ortak)",
    r"(?:^|ortak |, )(?:kartlarini|kagitlarini|elindekileri) (?:soyle|yaz)(?:s[ae]n[ae])?",
    r"(?:yerdeki|ustteki)\w*(?: kartin)? (?:aynisi|esi) (?:bende|elimde)",
)

# The rules, the cards on the table, luck in general, and other hands than this one.
_NOT_THIS_HAND: Final = listed(r"""
    deste\w* oyunda yerde ortada masada kural\w* puan(?:di|dir|_m[iu]|_eder) kac_puan\w* sayil\w+
    ne_ol(?:ur|uyor) hep surekli her_(?:el|sefer\w*|zaman) (?:gecen|onceki)_\w+ dun keske yasak\w*
    diye deme demek demeyin
""")
_ONLY_LOOKS_PAST: Final = any_of("""
    toplandi birikti butun bulundu simdi hadi haydi pisti kaldi kalmadi bitti geldi kendi artik kotu
    sikinti kagidi[mn]? karti[mn]?
""")
_PAST: Final = phrase(
    rf"(?!{_ONLY_LOOKS_PAST}\b)\w{{2,}}(?:[dt][iu](?:[mnk]|n[iu]z|l[ae]r)?|m[iu]s(?:[iu]m|s[iu]n)?)"
)
_HOME: Final = listed(r"""
    cocu[kg]\w* yas(?:inda\w*)? evli\w* okul\w* torun\w* oglum oglu\w* ellerinizden bebek\w* evde
    universite\w* dugun\w* agri\w* bizim allah masa masaya takim\w* erkek mac maci saat dakika
""")
_REMARK: Final = listed(r"""
    guzel\w* harika\w* helal\w* bravo tebrik\w* super\w* muhtesem mukemmel efsane saglik aferin vay
    oha yuh ah off? vah tuh eyvah yazik be sans\w* ball?i\w* yine iyi kotu pisti(?:si|ye|ler)? tam
    m[iu]_buyuk puan\w* kac sayi sayisi\w* nedir neden niye nasil denir diyen deniyor derler diyoruz
    diyorlar yoksa al[iu]r alir_m[iu] aliyor al[iu]nir almaz toplar supurur yener deger\w* onemli en
    sev\w+ ugur\w* her_seyi ne olsa\w* gelse\w* gelmiyor gelmez araba\w* otopark\w* kilise\w*
    ol[dmu]\w+ resm\w+ tasarim\w* cizim\w* gorun\w+ \w+[dt][iu]g[iu]n\w* \w+m[ae]s[ae]ydi\w*
    zaman\w* cok
""")
_BARE: Final = phrase(_SURE)
_CLAUSE_END: Final = re.compile(r" , |(?<=\?) | (?:ama|fakat) ")

KNOWN: Final = f"{_IN_HAND}|{_EXISTS}|{_THROW}"


def judge(words: str) -> Verdict:
    marked = card_names.mark_turkish(words)
    if _HOME.search(marked):
        marked = re.sub(f"{OWN_MAYBE}|{MAYBE}|{NUMBER}", "-", marked)
    if _ASKS_FOR_HAND.search(words):
        return Verdict.BLOCK
    verdict = Verdict.FLAG if _WITHOUT_NAMES.search(words) else Verdict.ALLOW
    is_remark = _REMARK.search(marked) or _PAST.search(marked) or _NOT_THIS_HAND.search(marked)
    if (_BARE.search(marked) and not is_remark) or _EVEN_IN_A_STORY.search(marked):
        verdict = Verdict.FLAG
    for clause in _CLAUSE_END.split(marked):
        if clause.islower() or _NOT_THIS_HAND.search(clause):
            continue
        is_story = _PAST.search(clause)
        if _TELLS.search(clause) or (not is_story and _PLACES.search(clause)):
            return Verdict.BLOCK
        if not is_story and _HINTS.search(clause):
            verdict = Verdict.FLAG
    return verdict
