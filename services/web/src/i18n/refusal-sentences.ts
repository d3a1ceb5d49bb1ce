/** Every refusal code as a sentence, in English and then Turkish. */
export const SENTENCES: Record<string, [en: string, tr: string]> = {
  offline: [
    'The server cannot be reached. Check your connection.',
    'Sunucuya ulaşılamıyor. Bağlantını kontrol et.',
  ],
  malformed_request: [
    'The server could not read the request. Reload the page.',
    'Sunucu isteği okuyamadı. Sayfayı yenile.',
  ],
  unauthenticated: [
    'Your session has ended. Sign in again.',
    'Oturumun sona erdi. Yeniden giriş yap.',
  ],
  wrong_credentials: [
    'The username or the password is wrong.',
    'Kullanıcı adı ya da parola yanlış.',
  ],
  no_provider: [
    'This site has no other way to sign in. Use your password.',
    'Bu sitede başka bir giriş yolu yok. Parolanı kullan.',
  ],
  provider_unavailable: [
    'The sign-in service is not answering. Try again later, or use your password if you have one.',
    'Giriş hizmeti yanıt vermiyor. Daha sonra yeniden dene ya da varsa parolanı kullan.',
  ],
  invalid_id_token: [
    'That sign-in has expired, or was not meant for this site. Start again.',
    'Bu girişin süresi dolmuş ya da bu site için yapılmamış. Baştan başla.',
  ],
  invalid_authorization_code: [
    'That sign-in has expired, or was used already. Start again.',
    'Bu girişin süresi dolmuş ya da daha önce kullanılmış. Baştan başla.',
  ],
  registration_needed: [
    'Choose a name, give your date of birth and accept the Terms.',
    'Bir ad seç, doğum tarihini yaz ve Koşulları kabul et.',
  ],
  provider_account_taken: [
    'That account is linked to another player here.',
    'O hesap burada başka bir oyuncuya bağlı.',
  ],
  provider_account_barred: [
    'You deleted your account during a ban or a break, so you cannot open a new one yet.',
    'Hesabını yasak ya da mola sürerken sildiğin için henüz yenisini açamazsın.',
  ],
  other_provider_account: [
    'You signed in to another account. Use the one that is linked to this player.',
    'Başka bir hesaba girdin. Bu oyuncuya bağlı olan hesabı kullan.',
  ],
  already_linked: [
    'Another account is linked already. Unlink that first.',
    'Zaten başka bir hesap bağlı. Önce onun bağlantısını kaldır.',
  ],
  password_needed: [
    'Set a password first, or you would have no way in.',
    'Önce bir parola belirle; yoksa hesabına giremezsin.',
  ],
  unlink_blocked: [
    'The link stays until your break or self-exclusion is over.',
    'Molan ya da men süren bitene kadar bağlantı kaldırılamaz.',
  ],
  origin_not_allowed: [
    'The server does not allow this address. Open the game at its own address.',
    'Sunucu bu adrese izin vermiyor. Oyunu kendi adresinden aç.',
  ],
  recent_sign_in_needed: [
    'First confirm that it is you, by signing in again.',
    'Önce yeniden giriş yaparak sen olduğunu doğrula.',
  ],
  push_off: ['This server does not send notifications.', 'Bu sunucu bildirim göndermiyor.'],
  push_service_unknown: [
    'This server cannot send notifications to this browser. Try another browser.',
    'Bu sunucu bu tarayıcıya bildirim gönderemiyor. Başka bir tarayıcı dene.',
  ],
  not_host: ['Only the host can do that.', 'Bunu yalnızca oda sahibi yapabilir.'],
  left_table: ['You have left this table.', 'Bu masadan kalktın.'],

  not_found: ['That could not be found.', 'Aradığın bulunamadı.'],
  table_not_found: ['You have no seat at this table.', 'Bu masada yerin yok.'],
  room_not_found: [
    'There is no room with this code. It may have closed.',
    'Bu kodla bir oda yok. Kapanmış olabilir.',
  ],
  method_not_allowed: [
    'The server does not allow that. Reload the page.',
    'Sunucu buna izin vermiyor. Sayfayı yenile.',
  ],
  username_taken: [
    'That name, or one that looks like it, is taken.',
    'Bu ad ya da çok benzeri alınmış.',
  ],
  not_a_guest: ['You already have a full account.', 'Zaten kalıcı bir hesabın var.'],
  terms_outdated: [
    'The Terms have just changed. Read the new ones.',
    'Koşullar az önce değişti. Yenisini oku.',
  ],
  already_queued: ['You are already waiting for a table.', 'Zaten masa bekliyorsun.'],
  already_in_room: [
    'You are already in a room. Leave it first.',
    'Zaten bir odadasın. Önce oradan çık.',
  ],
  already_seated: ['You already have a seat at a table.', 'Zaten bir masada oturuyorsun.'],
  not_queued: ['You are no longer waiting for a table.', 'Artık masa beklemiyorsun.'],
  ticket_lapsed: [
    'You were away for a while, so you left the queue.',
    'Bir süre haber alamadığımız için sıradan çıktın.',
  ],
  signed_out: [
    'The device that asked for a table was signed out, so you left the queue.',
    'Masa isteyen cihazda oturum kapandığı için sıradan çıktın.',
  ],
  no_show: [
    'A table was found while you were away. It was not dealt, and has cost you nothing.',
    'Sen yokken bir masa bulundu. Kâğıtlar dağıtılmadı, bir şey kaybetmedin.',
  ],
  not_in_room: ['You are not in this room.', 'Bu odada değilsin.'],
  room_full: ['This room is full.', 'Bu oda dolu.'],
  not_away: ['That player is back.', 'O oyuncu geri döndü.'],
  room_not_full: ['Some seats are still empty.', 'Hâlâ boş yer var.'],
  room_started: ['This room’s match has already begun.', 'Bu odanın maçı çoktan başladı.'],
  seat_taken: ['Somebody is sitting there.', 'Orada biri oturuyor.'],
  already_pledged: [
    'Your share of the shuffle was already sent.',
    'Karıştırmaya katkın zaten gönderildi.',
  ],
  pledges_closed: [
    'It is too late to add your share to the shuffle.',
    'Karıştırmaya katılmak için artık çok geç.',
  ],
  not_playing: ['No hand is being played just now.', 'Şu anda oynanan bir el yok.'],
  not_your_turn: ['It is not your turn.', 'Sıra sende değil.'],
  card_not_held: ['That card is not in your hand.', 'O kâğıt elinde değil.'],
  stale_seq: ['The table moved on before your card arrived.', 'Kâğıdın ulaşmadan oyun ilerledi.'],
  already_left: ['You have already left this table.', 'Bu masadan zaten kalktın.'],
  match_over: ['The match is over.', 'Maç bitti.'],
  cannot_watch: ['This table cannot be watched.', 'Bu masa izlenemiyor.'],
  match_not_over: ['The match is not over yet.', 'Maç henüz bitmedi.'],
  log_unreadable: [
    'The log of this match is damaged. Please tell support.',
    'Bu maçın kaydı bozulmuş. Lütfen destek ekibine bildir.',
  ],
  share_not_found: [
    'This link leads to no match. It may have been withdrawn.',
    'Bu bağlantı bir maça çıkmıyor. Geri çekilmiş olabilir.',
  ],
  not_your_share: [
    'Only the player who made a link can withdraw it.',
    'Bir bağlantıyı yalnızca onu oluşturan oyuncu geri çekebilir.',
  ],
  no_record: [
    'The table was cancelled, so there is no record.',
    'Masa iptal edildiği için kayıt yok.',
  ],
  not_practice: [
    'Only practice can be ended at no cost.',
    'Yalnızca alıştırma kayıpsız bitirilebilir.',
  ],
  rematch_unavailable: ['A rematch is no longer possible.', 'Artık rövanş yapılamıyor.'],
  request_timeout: [
    'The connection is too slow just now. Try again.',
    'Bağlantı şu an çok yavaş. Yeniden dene.',
  ],
  body_too_large: ['That is too long to send.', 'Bu, gönderilemeyecek kadar uzun.'],
  invalid_request: [
    'Something that you entered is not valid. Check it and try again.',
    'Girdiğin bilgilerden biri geçersiz. Kontrol edip yeniden dene.',
  ],
  invalid_username: [
    'A name is 2 to 32 letters (Turkish ones too), digits or _.',
    'Ad 2–32 karakter olmalı; yalnızca harf, rakam ve _ içerebilir.',
  ],
  username_not_allowed: ['That name cannot be used.', 'Bu ad kullanılamaz.'],
  invalid_reset_code: [
    'That link or code is wrong, has been used or has expired.',
    'Bu bağlantı ya da kod yanlış, kullanılmış ya da süresi dolmuş.',
  ],
  invalid_email_code: [
    'That link has been used, has expired, or was followed by a newer one.',
    'Bu bağlantı kullanılmış, süresi dolmuş ya da yerine yenisi gönderilmiş.',
  ],
  invalid_email: [
    'That is not an e-mail address that we can write to. Check it.',
    'Bu adrese e-posta gönderemeyiz. Adresi kontrol et.',
  ],
  mail_off: [
    'This site sends no e-mail. Use a recovery code, or ask the staff for a link.',
    'Bu site e-posta göndermiyor. Kurtarma kodunu kullan ya da yetkililerden bağlantı iste.',
  ],
  weak_password: ['A password needs at least 8 characters.', 'Parola en az 8 karakter olmalı.'],
  underage: ['You must be 18 or older to play.', 'Oynamak için 18 yaşını doldurmuş olmalısın.'],
  terms_required: ['You must accept the Terms to play.', 'Oynamak için Koşulları kabul etmelisin.'],
  invalid_card: ['There is no such card.', 'Böyle bir kâğıt yok.'],
  seed_mismatch: [
    'Your share of the shuffle does not match what was pledged.',
    'Karıştırmaya katkın, verilen taahhütle uyuşmuyor.',
  ],
  bots_not_allowed: ['Café rules seat no bots.', 'Kahve kurallarında masaya bot oturmaz.'],
  rate_limited: [
    'That was too many tries in a short time.',
    'Kısa sürede çok fazla deneme yapıldı.',
  ],
  too_many_sockets: [
    'The game is open in too many tabs. Close one.',
    'Oyun çok fazla sekmede açık. Birini kapat.',
  ],
  too_many_invitations: [
    'You have invited this friend several times. Give them a while.',
    'Bu arkadaşını birkaç kez davet ettin. Biraz zaman tanı.',
  ],
  challenge_not_found: ['That challenge is gone.', 'Bu meydan okuma artık yok.'],
  challenge_over: ['That challenge is no longer open.', 'Bu meydan okuma artık geçerli değil.'],
  challenge_accepted: ['The challenge is already accepted.', 'Meydan okuma kabul edildi bile.'],
  own_challenge: ['Only the other player can accept.', 'Bunu yalnızca rakibin kabul edebilir.'],
  not_a_recent_opponent: [
    'That match was too long ago. Become friends to challenge them.',
    'O maçın üstünden çok geçti. Meydan okumak için arkadaş olun.',
  ],
  challenged_too_often: [
    'You have challenged this player several times.',
    'Bu oyuncuya birkaç kez meydan okudun.',
  ],
  too_many_challenges: ['You have sent many challenges.', 'Çok sayıda meydan okuma gönderdin.'],
  too_many_watches: [
    'Too much is open at once. Reload the page.',
    'Aynı anda çok fazla şey açık. Sayfayı yenile.',
  ],
  maintenance: ['No new match starts during maintenance.', 'Bakım sırasında yeni maç başlamıyor.'],
  must_wait: [
    'You left several tables before the deal, so there is a short wait.',
    'Birkaç masadan kâğıt dağıtılmadan kalktığın için biraz beklemen gerekiyor.',
  ],
  unavailable: [
    'The server is busy. Try again in a moment.',
    'Sunucu meşgul. Birazdan yeniden dene.',
  ],

  internal_error: [
    'Something broke on our side. Try again.',
    'Bizim tarafta bir şey bozuldu. Yeniden dene.',
  ],
  account_not_found: ['There is no such account.', 'Böyle bir hesap yok.'],
  wrong_password: ['That is not your password.', 'Parola yanlış.'],
  sign_up_closed: ['This site takes no new accounts.', 'Bu site yeni üye almıyor.'],
  invite_required: [
    'This site is by invitation. Enter the code of your invite.',
    'Bu siteye davetle girilir. Davet kodunu yaz.',
  ],
  invalid_invite: [
    'That invite is not good. Check the code, or ask for a new one.',
    'Bu davet geçerli değil. Kodu kontrol et ya da yenisini iste.',
  ],
  session_not_found: ['That session has ended already.', 'Bu oturum zaten kapanmış.'],
  renaming_off: [
    'Only staff can change a name here.',
    'Burada adı yalnızca yetkililer değiştirir.',
  ],
  renamed_too_often: [
    'You cannot change your name again yet.',
    'Adını şimdilik yeniden değiştiremezsin.',
  ],
  name_is_password: ['Your name must not be your password.', 'Adın parolanla aynı olamaz.'],
  guests_off: ['This site takes no guests.', 'Bu site misafir kabul etmiyor.'],
  guest_account: [
    'That needs a full account. It is free.',
    'Bunun için kalıcı bir hesap gerekir. Ücretsizdir.',
  ],
  account_banned: ['This account is banned.', 'Bu hesap yasaklandı.'],
  player_not_found: ['Nobody has that name.', 'Bu adda bir oyuncu yok.'],
  own_account: ['That is your own name.', 'Bu senin kendi adın.'],
  friend_not_found: ['You are no longer friends.', 'Artık arkadaş değilsiniz.'],
  friend_request_not_found: ['That request is no longer waiting.', 'Bu istek artık beklemiyor.'],
  too_many_friends: [
    'Your list of friends is full. Remove somebody first.',
    'Arkadaş listen dolu. Önce birini çıkar.',
  ],
  too_many_friend_requests: [
    'Too many of your requests are waiting. Withdraw one first.',
    'Bekleyen çok fazla isteğin var. Önce birini geri çek.',
  ],
  friend_list_full: ['Their list of friends is full.', 'Onun arkadaş listesi dolu.'],
  dispute_exists: [
    'You have already opened a dispute about this match.',
    'Bu maça zaten itiraz ettin.',
  ],
  too_many_support_requests: [
    'Several of your messages are waiting. Write again after an answer.',
    'Birkaç mesajın yanıt bekliyor. Yanıt geldikten sonra yeniden yaz.',
  ],
  too_many_disputes: [
    'You have many disputes open. Wait for an answer first.',
    'Açık itirazın çok fazla. Önce yanıt gelmesini bekle.',
  ],
  no_privacy_page: ['This site has no privacy page.', 'Bu sitenin gizlilik sayfası yok.'],
  cosmetic_locked: ['You have not unlocked that yet.', 'Bunun kilidini henüz açmadın.'],

  insufficient_chips: [
    'You have too few chips to sit here.',
    'Buraya oturmak için çipin yetmiyor.',
  ],
  lounge_restricted: [
    'This lounge is for women and VIP members.',
    'Bu salon kadınlara ve VIP üyelere ayrılmıştır.',
  ],
  monthly_limit: ['This stake would go over your monthly limit.', 'Bu masa aylık limitini aşıyor.'],
  on_break: ['You are on a break from playing for chips.', 'Çipli oyunlara mola verdin.'],
  self_excluded: [
    'You have excluded yourself from playing for chips.',
    'Çipli oyunları kendine kapattın.',
  ],
  deletion_pending: ['Your account is waiting to be deleted.', 'Hesabın silinmeyi bekliyor.'],
  terms_not_accepted: ['Accept the new Terms first.', 'Önce yeni Koşulları kabul et.'],
  stakes_unsettled: ['Your last match is still being paid.', 'Son maçının hesabı henüz kapanmadı.'],
  bonus_claimed: ['You have had today’s bonus.', 'Bugünün bonusunu aldın.'],
  no_daily_bonus: ['There is no daily bonus here.', 'Burada günlük bonus verilmiyor.'],
  no_stake: ['You staked nothing at that table.', 'O masaya çip koymadın.'],
  key_reused: [
    'That request was already used for something else. Reload the page.',
    'Bu istek başka bir işlem için kullanılmış. Sayfayı yenile.',
  ],

  match_not_found: [
    'This match is not in your history. One that has just ended takes a moment.',
    'Bu maç geçmişinde yok. Yeni biten bir maçın görünmesi biraz sürebilir.',
  ],
  tournament_not_found: ['There is no such tournament.', 'Böyle bir turnuva yok.'],
  registration_closed: [
    'Entries for this tournament have closed.',
    'Bu turnuvanın kayıtları kapandı.',
  ],
  tournament_full: ['This tournament is full.', 'Bu turnuva doldu.'],
  tournament_started: ['The tournament has already begun.', 'Turnuva çoktan başladı.'],
  tournament_over: ['The tournament is over.', 'Turnuva bitti.'],
  tournament_link_not_found: ['That link does not work any more.', 'Bu bağlantı artık çalışmıyor.'],
  invitation_not_found: ['There is no such invitation.', 'Böyle bir davet yok.'],
  too_many_invitees: ['No more players can be invited.', 'Daha fazla oyuncu davet edilemez.'],
  too_many_nights: [
    'You hold too many league nights. Cancel one first.',
    'Çok fazla lig gecen var. Önce birini iptal et.',
  ],
  nights_off: [
    'Only the staff hold tournaments here.',
    'Burada turnuvaları yalnızca işletme açar.',
  ],
  title_not_allowed: ['Choose another name.', 'Başka bir ad seç.'],
  too_few_entrants: ['Too few players have checked in.', 'Yoklamaya katılan oyuncu yetersiz.'],
  season_cannot_start_early: ['A season cannot start early.', 'Sezon erken başlatılamaz.'],
  not_registered: ['You have not entered this tournament.', 'Bu turnuvaya kayıtlı değilsin.'],
  fixture_not_found: ['You have no match in that round.', 'O turda maçın yok.'],
  fixture_started: ['That match has begun, or is decided.', 'O maç başladı ya da sonuçlandı.'],
  check_in_closed: [
    'Check-in is open only just before the start.',
    'Yoklama yalnızca başlangıçtan hemen önce açıktır.',
  ],
  pair_code_not_found: [
    'No other entrant has that partner code.',
    'Bu eş kodu başka hiçbir katılımcıya ait değil.',
  ],
  already_paired: ['One of you already has a partner.', 'İkinizden birinin zaten eşi var.'],

  message_empty: ['Write something first.', 'Önce bir şey yaz.'],
  message_too_long: ['That message is too long.', 'Bu mesaj çok uzun.'],
  control_characters: [
    'The text has a line break or a hidden character that cannot be sent.',
    'Metinde satır sonu ya da gönderilemeyen gizli bir karakter var.',
  ],
  message_blocked: ['Your message was not sent.', 'Mesajın gönderilmedi.'],
  message_not_found: ['That message could not be found.', 'O mesaj bulunamadı.'],
  chat_muted: ['You are muted for now.', 'Şimdilik susturuldun.'],
  chat_flood: ['You are writing too fast.', 'Çok hızlı yazıyorsun.'],
  chat_closed: ['This table’s chat has closed.', 'Bu masanın sohbeti kapandı.'],
  vip_only: ['Only VIP members may speak.', 'Yalnızca VIP üyeler konuşabilir.'],
  voice_off: ['This server has no voice.', 'Bu sunucuda sesli sohbet yok.'],
  voice_closed: ['This table’s voice has closed.', 'Bu masanın sesli sohbeti kapandı.'],
  not_speaking: ['That player’s microphone is off.', 'O oyuncunun mikrofonu kapalı.'],
  link_ended: ['The voice connection has ended.', 'Ses bağlantısı kesildi.'],
  too_many_blocks: [
    'You have blocked as many players as one can. Unblock somebody first.',
    'Engelleme sınırına ulaştın. Önce birinin engelini kaldır.',
  ],
  coach_busy: ['The coach is busy with other matches.', 'Hoca şu an başka maçlara bakıyor.'],
};
