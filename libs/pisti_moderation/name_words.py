"""The words that a username may not have, folded. A name has no sentence to tell their sense."""

from typing import Final

from pisti_moderation.patterns import any_of

# No innocent word has these in it, but for those of INNOCENT.
ABUSE_ANYWHERE: Final = any_of(r"""
    sikt[ie]r(?!yaki) siker(?:im|iz|ler) sike(?:yim|yin|cem|cegim) sikicem siktigim sikisken
    or[ou]sp[ui] orosb[ui] orspu yarra[kgm] dalyarak am[iu]na[kgq](?:o[yd]|y) aminasok pezeven[kg]
    kahpe kalta[kg] yavsa[kg] fahise gotveren gotlalesi serefsiz haysiyetsiz namussuz dangalak
    g[ae]ri?zek[ae]li beyinsiz embesil pickurusu itogluit es+[eo]g?l?ues+ek surtuk f[uv]ck phuck
    fcuk bitch biatch asshole arsehole dumbass jackass cocksuck dickhead nigger faggot
    shit(?:head|face|bag|stain) bullshit dipshit douchebag scumbag blowjob dildo porno pornhub
    pornstar pedophil pedofil tecavuzcu (?:heil|adolf)hitler killyourself
""")
# These are bad only as words of their own, or run together with FILLERS.
ABUSE_WORDS: Final = any_of(r"""
    amk amq amcik(?:lar|sin)? amcig[ia]\w{0,3} ambiti amkafa(?:li)? aminakoy?im sktr sktir siktr
    sikiyim sikik(?:ler)? siki(?:m|me|msonik|sci) siken sikkafa(?:li)? sikko yarak(?:kafa|kafali)?
    yaragim\w? orsp ibne(?:ler|lik|si|sin)? ipne [gk]avat(?:lar)? godos pust(?:lar)? pzvnk gotlek
    got(?:os|oglani|deligi|kafa|kafali|herif) gotun[ue] pic(?:ler|lik|herif|oglupic)
    tas+a[kg](?:li|im)? (?:anani|bacini|karini|avradini|ebeni|sulaleni)(?:sik\w*|s[kg]m|skm)
    (?:ananin|ebenin|bacinin)am\w{0,3} ananiavradini ococugu
    (?:mal|it|okuz|es+ek|hiyar|kopek|adi)herif kevase salak(?:lar|sin)? aptal(?:lar|sin)? ahmak
    gerzek dallama lavuk bok(?:tan|kafa|kafali|herif|ye|surat|suratli) tecavuz seks porn
    fu[kq](?:u|ing|er)? fck(?:er|ing|u)? stfu cunts? twats? wank(?:ers?)? whores? slut(?:s|ty)?
    bastards? shit(?:s|ty)? retard(?:s|ed)? fags? nigg(?:a|as|az) idiots? morons? imbeciles? pussy
    penis vagina rapist neonazi hitler
    (?:big|huge|(?:suck|eat|lick|kiss)(?:my|a)?)(?:dick|cock|ass|balls) fatass asshat
    ass(?:wipe|licker|face) (?:dick|cock)(?:face|sucker|eater|licker)
    kill(?:all)?(?:jews|kurds|turks|gays)
    (?:pis|kahrolsun)(?:kurt|arap|ermeni|yahudi|suriyeli|alevi|zenci|cingene|gavur|turk)(?:l[ae]r)?
    (?:ermeni|yahudi|rum|yunan)(?:dolu|tohumu)
""")
# With their Turkish letters. Folded, they are English words or initials.
ABUSE_AS_SPELLED: Final = any_of("piç piçi piçin göt götü götler oç amına amını")

STAFF_ANYWHERE: Final = any_of("""
    admin moderat[oe]r moderasyon yonetici yetkili musterihizmet musteritemsilci canlidestek
    teknikdestek destek(?:ekibi|hatti|merkezi) customer(?:service|support|care) helpdesk techsupport
    support(?:team|desk|agent) gamemaster
""")
_SITE: Final = "pisti(?:oyunu?|online)?"
_OFFICE: Final = any_of("""
    team ekibi ekip resmi official bot hq app yardim help info bilgi duyuru haber news guvenlik
    security hakem sunucu server merkez hesabi owner kurucu(?:su)? sahibi dev developer operator gm
""")
STAFF_WORDS: Final = any_of(rf"""
    mods? destek support staff yonetimi? gorevli(?:si)? sistem system sysop webmaster official
    resmihesap (?:site|oyun|game)(?:sahibi|kurucusu|owner|ekibi|guvenlik) guvenlikekibi securityteam
    sistem(?:mesaji|bildirimi?) system(?:message|notice) yardim(?:masasi|merkezi) {_SITE}{_OFFICE}+
    {_OFFICE}{_SITE}
""")

_GOODS: Final = any_of("cip(?:ler)? chips? coins? jeton hesap accounts? vip takipci followers")
_TRADE: Final = any_of("""
    satilir satilik satis(?:i|lari)? satici(?:si)? satan satiyorum satarim alinir alimsatim ucuz
    bedava ucretsiz hilesi (?:for|4)?sale sell(?:er|ing|s)? buy cheap(?:est)? hack generator
""")
_CHIPS: Final = "(?:cip|chips?)"
_NETWORK: Final = any_of("""
    telegram whats?app insta(?:gram)? discord tiktok youtube twitch snapchat
""")
SPAM_ANYWHERE: Final = any_of(r"""
    (?:nokta|dot)(?:com|org) denemebonus bahissite canlibahis kacakbahis bankokupon onlyfans
    (?:online|canli)casino casinosite freespin promocode bonuskod parakazan (?:bet|bahis)365 1xbet
    ^www(?!w)\w{3} ^https?\w{3} [a-z]{3}comtr$
""")
SPAM_WORDS: Final = any_of(rf"""
    {_GOODS}{_TRADE}+ {_TRADE}+{_GOODS} free(?:chips|coins|vip) (?:takipci|followers?)(?:al|kazan)
    {_CHIPS}(?:shop|store|market|magazasi|dukkani|transferi?|yukleme) satilir satilik forsale bahis
    es[ck]ort(?:bayan)?
    (?:casino|bet|slot|iddaa|poker)(?:bonus|kupon|tahmin|tips|giris|net|com)(?:u|lari|leri)?
    takip(?:et|edin) aboneol(?:un)? follow(?:me|us) subscribe(?:to)?(?:me|my\w+) (?:make|earn)money
    {_NETWORK}(?:[dt][ae]n?)?(?:gel|yaz|ekle|katil|ulas|takip|kanal\w*|grub\w+|me)(?:in)?
    (?:join|add|dm|follow)(?:me|my|our)?(?:on)?{_NETWORK} telegram whats?app instagram
""")
# With one of these, ten digits are a phone number even without their 0.
CALL_ME: Final = any_of("""
    ara arayin beniara tel telefon\\w* gsm cep numara\\w* wp call(?:me)? phone textme ulas(?:in)?
    iletisim
""")

# What people run together with a bad word. One letter would make Ufuk of fuk, and moda of mod.
FILLERS: Final = any_of("""
    x+ the mr mrs big little real super best head chief top you your youre ima off lol eat holy king
    lord boy girl man face lover pro sen seni senin ben bay koca buyuk bas kral git lan ulan olun
    oglu cocugu cocuk evladi herif adam kari pis tam hepiniz herkes anani bacini gercek resmi
    official site oyun game chat sohbet masa pisti team ekibi hesabi account online
""")
# Words and names that have a bad string in them.
INNOCENT: Final = any_of(r"""
    badminton padmin[iae] (?:broad|bad|sad|mad)mind\w* ^(?:i|a|ek|kla|be|ke|ka|degi|kari|bula)sik
    snigger therapist
""")
