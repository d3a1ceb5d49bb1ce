/** What each action of the audit trail means, in English and then Turkish. */
import { bilingual } from '../../i18n/bilingual';
import { inWords } from '../describe';

const ACTIONS: Record<string, [en: string, tr: string]> = {
  sign_in: ['Sign in', 'Giriş'],
  sign_out: ['Sign out', 'Çıkış'],
  change_password: ['Change own password', 'Parolasını değiştirme'],
  begin_second_factor: ['Begin a second factor', 'İki adımlı girişi kurmaya başlama'],
  confirm_second_factor: ['Turn on a second factor', 'İki adımlı girişi açma'],
  remove_second_factor: ['Remove own second factor', 'İki adımlı girişi kaldırma'],
  require_second_factor: ['Set the rule on second factors', 'İki adımlı giriş kuralını belirleme'],
  list_members: ['List the staff', 'Yetkilileri listeleme'],
  add_member: ['Add a member', 'Yetkili ekleme'],
  update_member: ['Change a member', 'Yetkiliyi değiştirme'],
  list_trail: ['Read the trail', 'Denetim kaydını okuma'],
  export_trail: ['Download the trail', 'Denetim kaydını indirme'],

  list_disputes: ['List disputes', 'İtirazları listeleme'],
  answer_dispute: ['Answer a dispute', 'İtirazı yanıtlama'],
  find_matches: ['Find matches', 'Maç arama'],
  read_case: ['Read a case', 'Dosya okuma'],
  read_seat_view: ['See a seat’s cards', 'Bir koltuğun kâğıtlarına bakma'],
  export_case: ['Export a case', 'Dosyayı dışa aktarma'],
  refund: ['Refund', 'İade'],
  void_match: ['Void a match', 'Maç iptali'],

  list_support_requests: ['List requests to support', 'Destek taleplerini listeleme'],
  answer_support_request: ['Answer a request to support', 'Destek talebini yanıtlama'],

  list_players: ['List players', 'Oyuncuları listeleme'],
  find_player: ['Look up a player', 'Oyuncu arama'],
  read_player: ['Read an account', 'Hesap okuma'],
  read_statement: ['Read a statement', 'Hesap dökümü okuma'],
  read_chat_record: ['Read a record in chat', 'Sohbet sicili okuma'],
  rename_player: ['Rename a player', 'Oyuncunun adını değiştirme'],
  pardon: ['Pardon in chat', 'Sohbet cezasını affetme'],
  ban: ['Ban', 'Yasaklama'],
  reset_password: ['Make a one-time link', 'Tek kullanımlık bağlantı oluşturma'],
  withdraw_reset: ['Withdraw a one-time link', 'Tek kullanımlık bağlantıyı geri çekme'],
  lift_ban: ['Lift a ban', 'Yasağı kaldırma'],
  set_vip: ['Set VIP', 'VIP tanımlama'],
  grant: ['Grant chips', 'Çip verme'],
  reverse_grant: ['Reverse a grant', 'Verilen çipleri geri alma'],

  list_reviews: ['List reviews', 'İncelemeleri listeleme'],
  decide_review: ['Decide a review', 'İncelemeye karar verme'],
  list_flags: ['List flags', 'Şüpheleri listeleme'],
  read_flag: ['Read a flag', 'Şüphe okuma'],
  decide_flag: ['Decide a flag', 'Şüpheye karar verme'],

  message_player: ['Write to a player', 'Oyuncuya mesaj yazma'],
  read_messages: ['Read the messages to a player', 'Oyuncuya yazılan mesajları okuma'],
  list_announcements: ['List announcements', 'Duyuruları listeleme'],
  announce: ['Announce', 'Duyuru yapma'],
  withdraw_announcement: ['Withdraw an announcement', 'Duyuruyu kaldırma'],
  read_maintenance: ['Read the state of maintenance', 'Bakım durumuna bakma'],
  begin_maintenance: ['Begin or change maintenance', 'Bakımı başlatma ya da değiştirme'],
  end_maintenance: ['End maintenance', 'Bakımı bitirme'],

  list_tournaments: ['List tournaments', 'Turnuvaları listeleme'],
  create_tournament: ['Create a tournament', 'Turnuva açma'],
  cancel_tournament: ['Cancel a tournament', 'Turnuva iptali'],
  list_invitees: ['List a tournament’s invitations', 'Turnuva davetlerini listeleme'],
  change_invitees: ['Change a tournament’s invitations', 'Turnuva davetlerini değiştirme'],

  list_invites: ['List invites', 'Davetleri listeleme'],
  create_invites: ['Make invites', 'Davet oluşturma'],
  revoke_invite: ['Revoke an invite', 'Daveti iptal etme'],
  read_figures: ['Read the figures', 'Rakamları okuma'],
  export_figures: ['Download the figures', 'Rakamları indirme'],
};

export const meaningOf = (action: string): string =>
  Object.hasOwn(ACTIONS, action) ? bilingual(...ACTIONS[action]!)() : inWords(action);
