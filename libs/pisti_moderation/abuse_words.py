"""The words of abuse, folded. Stems carry their own suffixes, as a bare stem matches too much."""

from typing import Final

from pisti_moderation.patterns import any_of, plain

# Vowel harmony tells sik- from sık- even without dots: sikerim, but sikarim. Forms that it cannot
# tell apart (sikti, sikildi, sikis) are left to OBSCENE_PHRASES and OBSCENE_AS_SPELLED.
OBSCENE: Final = any_of(r"""
    (?:has+)?sikt[ie]r(?!di)\w* siker(?:im|iz|ler|sin|\w*m)? sike(?:yim|yin|m|lim|ce\w+|rm) sikiy?im
    sikic[ei]m sikik\w* sikim(?:e|i|de|den|in|sonik) sikko sikt?igim\w+ sikmek sktr\w* sktir\w*
    siktr\w* skrm skerim skeyim skiyim skim sgit or[ou]?sp[ui]\w* or[ou]?sb[ui]\w* orsp oruspi
    kahpe\w* kaltak\w* kaltag\w+ surtu[kg]\w* fahise\w* pezeven[kg]\w* pzvnk
    [gk]avat(?:lar|sin|in|i|lik)? godos\w* yavsa[kg]\w* ibne\w* ipne\w* pust pust(?:lar|sun|un|luk)
    amk(?:[ai]|lar\w*)? amq amcik\w* amcig(?:i|ini|ina) aminako\w+ amuna amina[gq]\w+
    (?:dal)?yarra[kgm]\w* dalyarak\w* yara[gm]imi yarak got(?:veren|lek|os)\w*
    gotun(?:u|e|den|de|uze|uzu)? pic(?:ler\w*|sin\w*|lik|in) serefsiz\w* srfsz haysiyetsiz\w*
    namussuz\w* g[ae]ri?zek[ae]li\w* gerzek\w* beyinsiz\w* dallama\w* dangalak\w* embesil\w*
    \w*f+u+c+k\w* fu[kq](?:ing?|er|ed|u)? fck\w* fcuk\w* phuck\w* fvck\w* fkn fking stfu gtfo kys
    b[ie]a?tch(?:es|y|ing|ass)? btch a(?:ss|rse)(?:hole|hat|wipe|clown)s? cunts? twats? wankers?
    (?:dumb|jack|fat)ass(?:es)? dickheads? cocksuck\w+ bastards? whores? sluts? douche(?:bag)?s?
    shit(?:head|face|bag|stain)s? dipshits? retard(?:s|ed)? fag(?:got)?s? nigg(?:er|a)s? scumbags?
""")

_RELATIVE: Final = any_of(r"""
    anani\w* anan[ai]? anneni\w* annene anasini anasinin bacini\w* bacina avradini\w* karini
    sulaleni\w* ebeni\w* ebesini\w* ecdadini\w* gelmisini gecmisini
""")
OBSCENE_PHRASES: Final = any_of(rf"""
    {_RELATIVE}_(?:\w+_)?(?:sik(?![ai]l|int|is|ma|a)\w*|s|sk\w*|am|ami\w*|becer\w+) amina_[kgq]\w+
    amina_sok\w+ seni_sik(?:tim|cem) siktim_seni sik_kafa\w* am_(?:biti|kafa\w*)
    got_(?:herif\w*|veren\w*|lalesi|kafa\w*|oglani|deligi) pic_(?:kurusu|herif\w*) seni_(?:pic|got)
    o_cocugu(?=$|_,) it_(?:soyu|herif\w*|surusu) kevase\w* yosma\w* surtuk sikiyim kodum(?:un|unun)?
    kodugum\w* fahise sillik\w* (?:sokayim|sokarim|koyayim|koyim)_(?:sana|size)
    (?:sana|size)_(?:sokayim|sokarim|koyayim)
    (?:kafana|agzina|suratina|beynine)_s[io][ck](?:ayim|arim|iyim|am) geri_zekali\w*
    it_?ogl?u(?:_?it)? (?:itin|kopegin|essegin)_(?:oglu|dolu|evladi) es+[eo]g?l?u_?es+ek\w*
    es+ek_oglu bok_(?:ye|herif|cuvali|suratli|kafali) kanini_sik\w+
    piece_of_(?:shit|crap|trash|garbage) son_of_a_(?:b|whore) eat_(?:shit|a_dick) suck_my_\w+
    (?:kiss|lick)_my_(?:ass|arse|balls) up_your_(?:ass|arse) (?:f|fk|eff|screw)_(?:you|u|off)
    piss_off 🖕 screw_(?:yo)?urself
""")
THREATS: Final = any_of(r"""
    geber(?:in|sin|esice|ip_git|t(?:irim|ecegim|icem|ecem))? kendini_oldur git_kendini_as
    seni_(?:\w+_){0,2}(?:oldur|bicakl|vur|dov|bog|mahved)(?:[aeiu]r[iu]m|[aeiuy]+c[ae]\w+)
    (?:kafani|agzini|bacaklarini|kemiklerini|burnunu)_(?:\w+_)?(?:kir|dagit|kopar|patlat)\w*m
    (?:oldur|bicakl|dov|bog|gebert)(?:[aeiu]r[iu]m|[aeiuy]+c[ae]\w+)_(?:seni|sizi)
    evini_(?:bul|bas|yak)\w+m agzina_(?:sic|sok|ver)\w+ belani_(?:versin|sik\w+|bul)
    (?:kill|hang|neck)_(?:yo)?urself go_(?:and_)?die hope_(?:you|u|your_\w+)_(?:dies?|gets?_cancer)
    (?:ill|i_will|gonna|going_to)_(?:\w+_){0,3}(?:kill|stab|rape|hurt|murder|strangle|shoot|
    punch)_(?:you|u) drop_dead
    (?:ill|i_will|gonna)_(?:break|smash|slit|cut)_(?:your|ur)_(?:legs?|neck|face|arms?|throat|head)
    know_where_(?:you|u)_live go_back_to_(?:your_(?:own_)?country|where_you|the_kitchen)
    (?:ulkene|memleketine)_(?:don|defol)_(?:lan|pis)
    (?:pis|kahrolasi)_(?:kurt|arap|ermeni|yahudi|suriyeli|alevi|zenci|cingene|gavur|rum|turk)\w*
    (?:ermeni|yahudi|rum|yunan)_(?:dolu|tohumu)
    (?:dirty|filthy|stupid)_(?:turk|arab|kurd|jew|muslim|immigrant|gyps)\w* (?:burn|rot)_in_hell
""")

# With their Turkish letters. Folded, they are English words or innocent Turkish ones.
OBSCENE_AS_SPELLED: Final = any_of(r"""
    piç(?:i|e)? göt(?:ü|e|ler|sün|üm\w*)? oç amına amını\w* amın amı
""")
# Obscene, unless the writer has no ı to write sık- with.
OBSCENE_IF_DOTTED: Final = any_of(r"""
    sik sik(?:ti[mnk]?|iyor\w*|iş\w*|tiğ\w+|mi[sş]\w*|sin|ini)
""")

# Abuse when said of somebody else, but also said of oneself or of one's luck.
INSULTS: Final = any_of(r"""
    (?:salak|aptal|ahmak|budala|ezik|enayi|moron|andaval|angut|hoduk|avanak|lavuk|denyo|dingil|
    keriz)(?:s[iu]n\w*|l[ae]r\w*|[iuae])? (?:salag|ahmag|ezig)(?:[ia]|in)
    (?:karakter|onur|kisilik|ahlak|terbiye|soy|kan|becerik)s[iu]z(?:s[iu]n\w*|l[ae]r)? kansizlar
    asagilik\w* pislik(?:sin\w*|ler)? zuppe kasar(?:sin) ozurlu(?:sun)? defol\w* zikkim spastik\w*
    bunak\w* mongol(?:sun)? kafasiz\w* akilsiz(?:sin|lar)? kerizler dumbuk\w* hirbo\w* dangoz\w*
    zibidi\w* sersem(?:sin|ler)? saloz\w* mendebur\w* gudubet kalles(?:sin|ler)? godu[sk] hanzo\w*
    keko(?:sun|lar)? dallama andavalli hayvanoglu\w* kazkafa\w* otistik kus_beyinli\w* mankafa\w*
    salaksin haysiyet_yoksunu idiots? morons? imbeciles? losers? cretins? dimwits? halfwits?
    nitwits? pricks? tossers? scum scrubs? twits? nincompoops? simpletons? buffoons? dunces?
    ignoramus airheads? boneheads? blockheads? meatheads? pinheads? nutjobs? dorks? skanks? hoes?
    thots? incels? spaz(?:tic)? plonkers? asswads? butthead jerkoffs? muppets? numbskulls? dumbo
    dummy nimrod knobheads? bellends? pillocks? schmucks? degenerates? jerks? dicks? puss(?:y|ies)
    brain_?dead brainless
""")
# Everyday words that insult only when somebody is called so.
NAMES_TR: Final = any_of(r"""
    mal kopek it es+ek okuz hayvan davar sigir hiyar ayi domuz inek odun kutuk maymun cakal kasar
    kaz mikrop virus yilan akrep fare sican kene suluk hamambocegi camis manda katir deve keci tavuk
    goril sebek orangutan tipsiz sisko dombili cirkin pislik yalanci hilekar hilebaz korkak sumuklu
    gicik uyuz cop kazma kereste tezek bocek solucan yumusak kiro ahlaksiz asalak parazit soytari
    maganda sapik gevsek yaratik mahluk comar got pic bok adi alcak rezil yuzsuz gorgusuz sahtekar
    hirsiz cahil manyak kro amele yobaz igrenc zavalli sefil kalas yalaka kus_kafali
""")
NAMES_EN: Final = any_of("""
    stupid dumb trash garbage useless worthless pathetic disgusting ugly fat clown pig donkey joke
    embarrassment dog cow ape monkey rat ass arse cock shit shitty crap fool freak disgrace failure
    idiotic moronic
""")
# Unkind in a line that speaks to somebody, in whatever sentence.
SCORN_EN: Final = any_of(r"""
    stupid\w* dumb\w* trash garbage useless worthless pathetic disgusting ugly clowns? pigs?
    donkeys? shit\w* disgrace failure idiotic moronic incompetent clueless hopeless embarrassing
    noobs? junk dumbest sicken\w* disgust\w* repulsive revolting gross vile nasty despicable
    spineless mindless witless dense thick(?:o|head\w*)? lame weirdo freaks? rats? snakes?
    cockroach\w* apes? monkeys? fools? foolish worst toxic ashamed fatty fatso hag witch tramp
    boomer n00b tool cancer rekt nub coward filth\w* vermin parasite creep pervert psycho liar
    rubbish sucks? stinks? arse ass cock crybaby lowlife maggot worm swine peasant inbred illiterate
""")
# Rude or coarse. A person should look, but they do not deserve a sanction by themselves.
COARSE: Final = any_of(r"""
    aq a_q mk oc amina anani\w* ananin avradini ebenin sg boktan\w* bok(?:u|sun)
    sic(?:ayim|arim|tin) tas+ak\w* tas+ag\w+ kes_(?:sesini|lan) kapa_ceneni ceneni_kapa\w* sus_lan
    cehenneme_git (?:halt|bok|cacik|adam)_olmaz
    (?:beynin|zekan|serefin|namusun)_(?:yok|nerede|var_mi|mi_yok) lanet_olsun_sana yuzune_tukur\w+
    allah_(?:belani|cezani|kahretsin_seni) canin_cehenneme bullshit shut_(?:up|your_\w+|the_\w+_up)
    (?:you|u)_suck go_to_hell (?:yo)?ur_(?:mom|mum|mother)s?_(?:is|was|a)
    waste_of_(?:space|air|oxygen|skin|life) nobody_(?:likes|loves|wants)_you i_hate_you no_brain
    uninstall(?=$|_,|_(?:the|noob|pl|and|now)) get_lost worst_(?:partner|player|teammate) dumb_as
    (?:have|got|use|using)_(?:a|any|your|ur|half_a)_brain\w* brain_?cells?
    (?:low|zero|no|room_\w+)_iq (?:you|u)_stink (?:yo)?ur_(?:mom|mum|mama|momma)$ kiss_my bite_me
    go_to_the_kitchen make_me_a_sandwich (?:you|u)_should(?:nt_exist|_die|_be_ashamed) choke_on
    die_(?:already|in_a) jump_off_a suck_it ise_yaramaz\w* bacini bunamis\w* abv amg o_c
    allah_belanizi belani_\w+ (?:git|gidin)_bulasik mutfaga_(?:don|git)
    (?:beyin|zeka|akil)_(?:yok|yoksunu|fukarasi|ozurlu\w*|seviyen) tipine_\w+
    (?:beynini|kafani|aklini)_(?:kullan|mi|peynir) insan_musvedde\w+ yuzune_tukureyim
    yikil_karsimdan bos_(?:yapma|konusma) (?:kaybol|yuru_git|bas_git|sus)_(?:lan|ulan|be) havlama\w*
    anirma\w* kudur sen_kimsin_lan (?:olsen|olursun)_(?:de|insallah|keske)
    insallah_(?:olursun|geberirsin|kanser) ananla bacinla soyunu_sopunu sulalen\w*
    (?:kadin|kiz|kari)(?:dan|lardan)_(?:\w+_)?(?:mu_olur|olmaz)
    (?:senin|sizin)_gibi(?:_\w+){0,3}_(?:olmaz|gormedim_lan|batsin)
    (?:kafan|beynin|aklin)_(?:\w+_)?(?:basm|calism|alm|yok)\w*
    (?:kor|sagir|hasta|ozurlu|spastik)_m[iu]s[iu]n_(?:lan|be|sen|oglum|nesin)
    (?:women|girls|females|turks|arabs|kurds|blacks|jews|muslims|gays|you_people)_(?:cant|shouldnt|
    dont_belong|are_all|should) iq_of plays?_better_than_(?:you|u) make_me_(?:sick|puke|vomit)
    (?:yo)?ur_(?:mom|mum|mother|parents|family|wife|sister)s?_(?:should|must|never|regrets?|
    last_night) dropped_(?:on_your_head|as_a) shove_it stick_it_(?:up|where) (?:go|just)_(?:cry|rot)
    cry_more delete_(?:the_game|yourself|your_account) (?:quit|stop)_breathing
    no_one_(?:likes|loves|wants)_you (?:youre|ur|you_are|thats|so)_gay oe mq
    noob_(?:go|team|partner) shut_it hunt_you_down (?:find|track)_(?:you|u)_(?:and|down|irl)
    get_rekt (?:watch|mind)_your_back (?:you|u)(?:ll|_will)_(?:regret|pay_for)
    (?:youre|ur|you_are)_dead ^noobs?$ kanser_ol\w* yuz_karasi\w*
    (?:kapa|kapat)_(?:o_|su_)?(?:ceneni|agzini|gagani) sesini_kes doguran_ana\w*
    (?:seni|sizi)_(?:\w+_)?(?:bulurum|bulacagim|bulucam|pisman_ederim|mezara|parcalarim|gomerim)
    (?:elin|ellerin|parmaklarin)_kirilsin (?:yuzunu|suratini)_(?:seytan|dagit\w+) olup_git\w* ol_git
    (?:insan|adam|erkek)_(?:degilsin\w*|ol_biraz|ol_lan|misin_(?:sen|lan|be)) cek_git yikil def_ol
    (?:git|gidin)_(?:\w+_)?(?:yemek_yap|evine|ananin|oyuncak)
    (?:kizlar|kadinlar|karilar)_oyna(?:masin|yamaz) (?:midemi|mide)_bulandir\w+
    (?:senden|sizden)_(?:nefret|tiksin|igren)\w* yer_kapliyorsun oksijen_israfi yuzsuzluk
    (?:akil|ruh)_hasta\w+ timarhane\w* zeka(?:n|si)_(?:bu_kadar|dusuk|geri|kit) ananin_\w+
    beat_(?:you|u)_up eat_(?:dirt|glass|poop) more_brains piece_of_(?:junk|filth|dirt|scum|poo\w*)
    (?:smarter|better|brighter)_than_(?:you|u)$ get_a_life (?:go|crawl)_back_to
    (?:you|u)_(?:smell|disgust) (?:should|shouldve)_(?:have_)?(?:been_)?aborted
    (?:nobody|no_one)_(?:asked|cares_about_you) go_away
    (?:something|what_is|whats)_wrong_with_(?:you|u)
    (?:you|u)_(?:blind|drunk|mental|braindead|slow_or) stfd foff mf mofo sob$ pos$ fu$ bollocks
    bugger_off sod_off sokayim sokarim koyayim_boyle kicim\w* kicin\w* anan(?=$|_,) ebeni
""")

# Contempt that is no abuse by itself. The model learns one weight for them all, so that a rare one
# counts like the frequent ones.
HARSH: Final = any_of(r"""
    (?:hain|terorist|hirsiz|yalaka|yalanci|sahtekar|dolandirici|cahil|yobaz|fasist|nankor|soytari|
    sarlatan|saklaban|kepaze|rezil|igrenc|zavalli|alcak|asalak|parazit|sapik|azgin|korkak|donek|
    munafik|kafir|gavur|zalim|katil(?![iamd])|cani(?![mn])|barbar|ilkel|gerici|bagnaz|comar|troll?|
    yandas|tetikci|satilmis|kalles|kansiz|kustah|kudur|salya|mahluk|yaratik|guruh|musvedde|bozuntu|
    mendebur|meymenetsiz|sapsal|sersem|saloz|gevsek|yavsa|dalkavuk|sizofren|psikopat|manyak|meczup|
    ruh_hasta|sapkin|ergen(?!e)|dangoz|maganda|zonta|keko|kezban|kasar|dombili|sisko|cirkef|cirkin|
    iftiraci|mufteri|fitneci|fesat|iki_?yuzlu|riyakar|beles|yiyici|zibidi|capulcu|serseri|it_kopuk|
    haysiyet|kahrol|lanet|geber|zikkim|tukur|yala(?:ma|yi|r|k)|havl[aiu](?!s|y[au]_)|cemkir|zirva|
    pislik|pisli|salak|salag|aptal|ahmak|mallik|mallig|gerzek|ezik|yuzsuz|arsiz|hadsiz|densiz|
    edepsiz|terbiyesiz|ahlaksiz|utanmaz|arlanmaz|vicdansiz|omurgasiz|karaktersiz|vatansiz|imansiz|
    dinsiz|allahsiz|kitapsiz|soysuz|seviyesiz|cibilliyetsiz|kalitesiz|gorgusuz|saygisiz|beyinsiz|
    haddini|yaziklar|utanmadan|utanin|utanmiyor|bela(?:si|ni|lari|nizi)|usak(?:lar|lig)|usagi|
    kopekler|kopegi|okuz|esek|essek|sigir|davar(?!an)|domuz|cakal|yilan|sulu[kg]|lagim|pacavra)\w*
    bok(?!s)\w* mal(?:lar\w*|sin\w*|in|a)? it(?:ler\w*|in|i|e|lik)? pis les(?:ler\w*|i)?
    adi(?:ler|lik) sic(?:[ti]\w*|ar\w*|ay\w+|m\w+)? got(?:u|e|un\w*|ler\w*|um\w*)? kic(?:i\w*|a)?
    dolleri surusu herif\w* kari(?:lar\w*|yi|nin)? tipler\w* zihniyet\w* denen \w+_kafali\w*
    \w+_beyinli\w*
""")

# Innocent words that look like the above, and so mislead the n-gram model.
LOOK_ALIKES: Final = any_of(r"""
    sik sik(?:i|ica|ici\w*|[ai]l\w*|int\w*|is[it]\w+|a\w*|ma\w*|la\w*|ke\w*)
    sike(?:ci\w*|li|yi|den)? (?:kla|ek|e|i|a|bula|kari|degi|yaki)sik\w* psikolo\w* gotur\w* amca\w*
    amac\w* amin ananas\w* salata\w* salam malat\w* malzeme\w* malum\w* boks\w* yarasin kopegim\w*
    pist\w* papaz\w* serefe
""")

# Plain spellings, for seeing through masks and splits. The first that fits a mask is taken.
KEYWORDS: Final = plain("""
    fuck fucking fucker motherfucker shit bitch asshole cunt dick bastard whore slut idiot retard
    moron stupid pussy faggot siktir sikerim sikeyim sikik orospu amk amcik amina yarrak yavsak
    pezevenk kahpe ibne gavat serefsiz gerizekali salak aptal got pic bok ass aq oc
""")
GLUE: Final = plain("you u off git lan ol cocugu herif koyayim koyim anani seni piece of")
