/** Refusals in Turkish that only staff get, or that tell staff more. In English they read the server's. */
export const STAFF_SENTENCES: Record<string, string> = {
  role_needed: 'Rolün bu işlem için yetmiyor.',
  member_not_found: 'Böyle bir yetkili yok.',
  weak_password: 'Yetkili parolası 12 ile 1.024 karakter arasında olmalı.',
  second_factor_needed: 'Doğrulama uygulamandaki kodu da yaz.',
  wrong_second_factor: 'Kod yanlış ya da zaten kullanılmış. Uygulamanın göstereceği yeni kodu yaz.',
  second_factor_required: 'Önce iki adımlı girişi kur.',
  second_factor_on: 'İki adımlı giriş zaten açık. Yeniden kurmak için önce kaldır.',
  second_factor_off: 'İki adımlı giriş kurulu değil. Kurmaya baştan başla.',
  own_second_factor: 'Kendi iki adımlı girişini kaldırmak için parolan ve bir kod gerekir.',
  last_admin: 'Bu değişiklikle hiç yönetici kalmaz. Önce başka birini yönetici yap.',

  account_not_found: 'Böyle bir hesap yok. Silinmiş olabilir.',
  account_closed: 'Bu misafir hesabı, yaş sınırının altında olduğu için kapatıldı.',
  key_reused: 'Bu form başka değerlerle zaten gönderildi. Kapat, sonucu kontrol et ve yeniden aç.',

  review_not_found: 'Böyle bir inceleme yok.',
  review_decided: 'Bu inceleme zaten karara bağlanmış. Sayfayı yenile.',
  flag_not_found: 'Böyle bir şüphe kaydı yok.',
  flag_decided: 'Bu şüphe zaten karara bağlanmış. Sayfayı yenile.',

  dispute_not_found: 'Böyle bir itiraz yok.',
  dispute_answered: 'Bu itiraz zaten yanıtlanmış.',
  support_request_not_found: 'Böyle bir destek talebi yok. Oyuncu hesabını silmiş olabilir.',
  support_request_answered: 'Bu talebi bir başkası yanıtladı. Sayfayı yenile.',
  match_not_found: 'Böyle bir maç yok.',
  match_not_over: 'Maç henüz bitmedi.',
  nothing_staked: 'Bu maçta ortaya çip konmadı.',
  grant_not_found: 'Bu oyuncuya böyle bir çip verilmemiş.',
  not_reversible: 'Yalnızca ekibin ya da mağazanın verdiği çipler geri alınabilir.',
  already_refunded: 'Bu maç için zaten iade yapılmış. Sayfayı yenile.',
  match_voided: 'Maç iptal edildi, ortaya konan çiplerin hepsi geri verildi.',
  never_dealt: 'Bu masada kâğıt dağıtılmadı, ortaya konan çipler geri verildi.',

  announcement_not_found: 'Böyle bir duyuru yok.',
  too_many_announcements: 'Aynı anda beş duyuru gösterilebilir. Önce birini kaldır.',

  invite_not_found: 'Böyle bir davet yok.',
  open_to_all: 'Bu turnuva davet gerektirmiyor.',
  tournament_over: 'Turnuva bitti ve ödülleri ödendi.',
};
