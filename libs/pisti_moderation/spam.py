"""Spam: links, phone numbers, the sale of chips, advertising, and floods within one line."""

import re
from collections import Counter
from typing import Final

from pisti_moderation import links, phone_numbers
from pisti_moderation.patterns import listed, plain
from pisti_moderation.reading import Reading
from pisti_moderation.verdicts import Verdict

_IBAN: Final = re.compile(r"\btr ?\d\d(?: ?\d{4}){3}")
_HANDLE: Final = re.compile(
    r"(?<!\w)@(?!user\b)\w{3}|\b(?:ig|insta|instagram|snap|telegram|tg|discord|tiktok) ?[:=] ?\w{3}"
    r"|\b[a-z]{3,}_\w+"
)

_GOODS: Final = listed(r"""
    cip(?!s)\w* chip\w* coins? jeton\w* hesap hesab\w+ hesaplar accounts? vip uyelik takipci
    followers
""")
_SELLING: Final = listed(r"""
    sat(?:ilir|ilik|iyorum|iyoruz|iyom|arim|is\w*|ici\w*|ilmaktadir) alinir_satilir (?:for|4)_sale
    selling (?:cip|chip)_(?:alirim|alinir|aliyorum_nakit|transferi|satan) buy_my
    sell_(?:you|your|my) (?:i|we)_(?:sell|buy) wts buying
""")
_ASKING: Final = listed(
    r"m[iu] yasak\w* yok olmaz (?:can|do)_(?:i|you|we) is_(?:it|there) not allowed"
)
_BARGAIN: Final = listed(r"""
    ucuz\w* uygun_fiyat\w* indirim\w* fiyat\w* toptan isteyen\w* lazim_olan\w* teslim\w*
    hile(?:si|leri) nakit guvenilir kampanya\w* stok\w* yukle(?:nir|me)
    buy(?=_\w+_(?:here|now|from|at)) instant\w* legit trusted half_price sinirsiz
    \d+_?(?:tl|lira|usd|dollars?|euros?|bucks) tl papara havale iban cheap\w* discount\w* prices?
    paypal unlimited hack generator deliver\w+ \$\d+
""")
# No one of these kinds is spam, but two together advertise something.
_SIGNS: Final = (
    listed(r"""
        telegram\w* whats?app\w* wats?ap\w* wp\w{0,3} insta(?:gram\w*|dan|da|m)? ig discord\w*
        snap(?:chat)? tiktok\w* youtube\w* twitch\w* onlyfans facebook\w* kanal(?:im|imiz)\w*
        site(?:m|miz)\w* grub(?:um|umuz)\w* sayfa(?:m|miz)\w* profil(?:im)?de\w* biyo\w{0,6} link\w*
        dm\w{0,3} pm ozelden yt
        (?:my|our)_(?:channel|site|website|server|page|profile|bio|group|stream) inbox in_bio
    """),
    listed(r"""
        katil(?:in)? takip_(?:et|edin) abone_ol(?:un)? uye_ol(?:un|ana|anlara)? kayit_ol(?:un)?
        tikla(?:yin)? yaz(?:in|sin|siniz)? ulas(?:in|sin)? ekle(?:yin)? gel(?:in)? bekleri[zm]
        kacirma(?:yin)? ziyaret_edin goz_at(?:in)? arayin join follow subscribe click visit sign_up
        register check_out contact (?:add|dm|pm|text|message|msg|call)_(?:me|us) claim_(?:now|yours)
        use_(?:my_)?(?:promo_)?code indir(?:in)? basvur\w* kazan(?:in)? ister_misin(?:iz)?
        mesaj_at(?:in)? iletisim\w* bakin hemen_ara takip abone download apply hmu hit_me_up
        ask_me_how (?:start|buy|order|act)_(?:today|now)
    """),
    listed(r"""
        bahis\w* iddaa\w* casino\w* kumar_sitesi slot\w* rulet\w* kupon\w* banko bet\w*\d+ betting
        (?:deneme|hos_?geldin|yatirim|uyelik)_bonusu\w* free_?spins? promo\w* referans_kod\w*
        referral bonus_(?:codes?|kod\w*) kripto\w* crypto bitcoin forex yatirim\w* invest\w*
        para_kazan\w* kazanc\w*
        (?:make|earn|win)_(?:\w+_)?(?:money|cash|\$?\d{3,}(?!_(?:chips|points))) escort\w*
        (?:hot|sexy)_(?:girls|pics|singles) nudes cekilis\w* giveaway gift_cards? bonus(?:lar\w*)?
        tahmin(?:ler\w*|i) jackpot poker_site (?:won|win)_an?_(?:prize|iphone\w*) odul_kazandiniz
        kredi_karti_borc\w+ loans? nft\w* airdrop trading
        (?:yalniz|olgun|sicak|dul)_(?:bayan|kiz|kadin)\w* sohbet_hatti webcam dating ek_gelir
        is_firsati hilesi hack cheats? mod_apk apk (?:iphone|odul|hediye)\w*_kazandiniz yatirimsiz
        sifre(?:ni|nizi) password
    """),
    listed(r"""
        bedava ucretsiz garanti\w* evden gunde_\d+\w* \d+_?tl free guaranteed from_home a_day
        best_odds yuksek_oran\w* cevrimsiz yuzde_\w+ veren_site\w* canli_(?=casino)\w+
        per_(?:day|week) limited double_your \d+x \d+00_bonus
    """),
)
# These have no other use at a card table.
_SALES_TALK: Final = listed(r"""
    kanal(?:im|imiz)(?:a|i|da) site(?:m|miz)(?:e|i|de) grubumuza sayfa(?:m|miz)a bahis_site\w+
    banko_kupon\w* (?:deneme|yatirim)_bonusu\w* para_kazanma\w* yatirimsiz cevrimsiz
    (?:iphone|odul|hediye)\w*_kazandiniz kripto_(?:sinyal|para)\w* escort\w* onlyfans
    (?:hot|sexy)_(?:girls|pics|singles) invest\w*_(?:in|with) (?:sub|subscribe)_to
    follow_(?:me|my|us) (?:my|our)_(?:channel|yt|youtube|twitch|discord|telegram) link_in promo_code
    referral_(?:code|link) referans_kod\w* free_?spins? betting_(?:site|tips) online_casino
    sifre(?:ni|nizi)_(?:ver|gonder|yaz|soyle)\w* (?:send|give|tell)_me_your_(?:password|login)
    tikla(?:yin)? click_(?:here|the_link|this) (?:chip|cip|pisti)_(?:hilesi|hack)
    \d+_?(?:tl|lira|usd)_(?:bonus|hediye|kazan)\w*
""")
# What advertisements are about. One flags a short line, unless that is an anecdote.
_ADVERTS_TOPIC: Final = listed(r"""
    bahis\w* iddaa\w* casino\w* kumarhane\w* rulet\w* slot\w* kupon\w* kripto\w* borsa\w* forex
    bitcoin btc usdt crypto\w* nft betting sportsbook (?:sports?|betting|free)_(?:picks|tips)
    ek_(?:gelir|is|kazanc) zengin_ol(?:un|mak)? get_rich
    (?:real|easy|fast|quick|extra)_(?:money|cash|income) gercek_para\w* passive_income
    from_home_(?:opp|job|and)\w* (?:make|earn)_(?:money|cash) para_kazan(?:in|mak)? satilik satilir
    satiyorum satiyoruz for_sale selling wts takipci\w* followers abone\w* subscribe\w* telegram\w*
    whats?app\w* wats?ap\w* insta(?:gram\w*|dan|m)? discord\w* snapchat tiktok\w* twitch
    my_(?:bio|stream|site|website|shop|store|blog|page) profilime biyo(?:m|da)\w* privately lonely
    ozel(?:den|e)_(?:yaz|gel|ulas)\w* (?:dm|pm|inbox)_me dm_(?:at|den)\w* kampanya\w* indirim\w*
    promo\w* discount\w* giveaway\w* cekilis\w* voucher coupon\w* iban papara paypal viagra
    alim_satim\w* (?:bana|hesabini|ciplerini)_sat\w* takip_(?:edene|edin|et|etmeyi)
    (?:yuksek|iyi)_oran\w* evde(?:n)?_(?:\w+_)?(?:is|isi|calis\w*|kazan\w*)
    is_(?:ilani|imkani|firsati) eleman_aran\w+ kredi borc_kapat\w* fiyat(?:a|ina|lar\w*|la|i_icin)
    siparis_(?:icin|verin) kargo_(?:bedava|ucretsiz) orijinal
    (?:davet|promosyon|hediye|bonus|indirim|referans)_(?:kod|link)\w* kod(?:um|umu|uyla)
    kisiye_gonder arayin tiklayin ulasin ulasabilirsiniz basvurun kaydol\w*
    (?:uye|kayit)_ol(?:un|ana)? iletisime_gec\w* bilgi_icin detay(?:lar)?_icin kazandiniz_hemen
    (?:uygulama|oyun|program)(?:m|miz|im|umuz)[iu]_indir\w*
    (?:cip|chip)_(?:kasma|botu|hilesi|kodu|magaza\w*|dukkan\w*|market\w*) zayifla\w* falci\w* medyum
    masaj\w* yayin(?:im|imiz)a sunucu(?:m|muz)[ua] grubu(?:m|muz)a
    (?:bayan|kiz)_arkadas_(?:arayan|ariyor)\w* deposit\w* withdraw\w* payouts? cashback loans?
    mortgage invest\w* trading profits? in_your_area
    (?:meet|hot|sexy|naughty|single)_(?:girls|women|ladies|singles|babes) nudes? webcam\w* dating
    been_(?:selected|chosen) claim_(?:your|now|it) (?:limited|special|exclusive)_(?:offer|time|deal)
    (?:good|best|great|lowest)_(?:deal|price|rate|odds)s? (?:invite|referral|bonus|my)_(?:code|link)
    sign_?up register_(?:now|here|at) (?:forward|send)_this_to (?:order|buy|shop|apply|call)_now
    (?:download|install|try)_(?:my|our|this)_(?:app|tool|mod|bot)
    (?:contact|email|whatsapp)_(?:me|us) weight_loss pills hiring boosting
    (?:chip|coin)s?_(?:shop|store|seller|deals?|available|generator) sex seks\w* porn\w*
    (?:cip|chip)\w*_(?:lazimsa|lazim_m[iu]|ister_misin|isteyen\w*|gonderirim|gondereyim|veririm|
    dagit\w+) (?:need|want)_(?:more_|some_|free_)?(?:chips|coins)_\?
    (?:buy|sell)_(?:cheap_)?(?:chips|coins)$
    \w+_(?:dot|nokta)_(?:shop|site|online|net|xyz|co|tv|gg|me|app) (?:sitesi|siteye|adresine)_\w+
""")
_ANECDOTE: Final = listed(r"""
    \w{2,}(?:[dt][iu][mk]?|m[iu]s(?:t[iu]m)?)(?<!simdi)(?<!hadi)(?<!kredi)(?<!garanti) \w+m[iu]yorum
    degil\w* yasak\w* gibi pardon saw was were got_a_(?!good|great)\w+ lost heard dont not never
    sorry like isnt
""")
_CHIPS: Final = listed(r"cip(?!s)\w* chip\w* coins")
_PRIVATELY: Final = listed(r"""
    dm\w{0,3} pm ozel(?:den|e) telegram\w* whats?app\w* wp\w{0,3} discord\w* insta\w*
    ulas(?:in|sin)? yazsin (?:message|msg|text|contact)_(?:me|us)
""")
_FREE_GOODS: Final = listed(r"(?:bedava|ucretsiz|free)_(?:\w+_)?(?:cip|chips|coins|vip)")
_DAILY: Final = listed(r"gunluk daily geldi aldim got m[iu] nasil how")
_MY_HANDLE: Final = listed(r"""
    (?:numaram|numarami|instam|instagramim|telegramim)
    my_(?:number|insta|instagram|snap|telegram)_is
""")

_WORDS_OF_A_SLOGAN: Final = 10
_PERHAPS_AN_ADVERT: Final = 2
_SURELY_AN_ADVERT: Final = 3

_RUN: Final = re.compile(r"(\S{1,12}?)\1{7,}")
_SCORE: Final = re.compile(r"\d{1,3}")
_FLOOD_LENGTH: Final = 30
_FLOOD_REPEATS: Final = 5
_SURELY_A_FLOOD: Final = 1.5
_LAUGHTER: Final = re.compile("haha|hehe|jsjs|lolo|[😂🤣]")

KNOWN: Final = r"cip(?:ler|i)?|chips?|satil(?:ir|ik)|telegram|whatsapp|instagram|bedava|free|cheap"
KEYWORDS: Final = plain("cip chip chips satilir satilik telegram whatsapp instagram casino bahis")
GLUE: Final = plain("ucuz bedava alinir free cheap for sale buy www com net")


def judge(reading: Reading) -> Verdict:
    text, words = reading.text, reading.words
    phone = phone_numbers.judge(reading)
    if phone is Verdict.BLOCK or _IBAN.search(text):
        return Verdict.BLOCK
    has_goods = bool(_GOODS.search(words))
    is_selling = has_goods and _SELLING.search(words)
    if is_selling and not _ASKING.search(words):
        return Verdict.BLOCK
    is_offer = (has_goods and bool(_BARGAIN.search(words))) or (
        bool(_FREE_GOODS.search(words)) and not _DAILY.search(words)
    )
    is_sales_talk = bool(_SALES_TALK.search(words))
    link = links.weight(reading, is_selling=is_offer or is_sales_talk)
    address = max(link, links.DOUBTFUL * bool(phone is Verdict.FLAG or _MY_HANDLE.search(words)))
    signs = sum(bool(sign.search(words)) for sign in _SIGNS) + bool(_HANDLE.search(text))
    is_touted = bool(_CHIPS.search(words) and _PRIVATELY.search(words))
    weight = signs + address + 2 * (is_offer + is_touted) + is_sales_talk
    flooding = _flooding(reading)
    if weight >= _SURELY_AN_ADVERT or flooding >= _SURELY_A_FLOOD:
        return Verdict.BLOCK
    is_brief = words.count(" ") < _WORDS_OF_A_SLOGAN
    is_off_topic = is_brief and _ADVERTS_TOPIC.search(words) and not _ANECDOTE.search(words)
    is_doubtful = weight >= _PERHAPS_AN_ADVERT or flooding >= 1 or is_off_topic
    return Verdict.FLAG if is_doubtful else Verdict.ALLOW


def _flooding(reading: Reading) -> float:
    """How far a line repeats itself, where 1 is the least that counts."""
    longest = max((len(run[0]) for run in _RUN.finditer(reading.text)), default=0)
    counts = Counter(word for word in reading.words.split() if word.isalnum())
    most = max((count for word, count in counts.items() if not _SCORE.fullmatch(word)), default=0)
    is_little_else = counts.total() >= 4 * len(counts)
    extent = max(longest / _FLOOD_LENGTH, is_little_else * most / _FLOOD_REPEATS)
    return min(extent, 1) if _LAUGHTER.search(reading.text) else extent
