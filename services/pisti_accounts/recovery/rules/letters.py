"""What each mail says, in Turkish and English."""

from typing import Final, NamedTuple

from pisti_accounts.recovery.rules.mails import Kind

LANGUAGES: Final = ("tr", "en")


class Letter(NamedTuple):
    subject: str
    body: str


_GREETINGS: Final = {"en": "Hello {name},", "tr": "Merhaba {name},"}
_LETTERS: Final = {
    (Kind.CONFIRM, "en"): Letter(
        "Confirm your e-mail address",
        "Open this link to add this address to your account. You can then get a new password by"
        " e-mail.\n\n{link}\n\nIt works once, for a day from when you asked. If this account is"
        " not yours, do nothing, and the address will not be added.",
    ),
    (Kind.CONFIRM, "tr"): Letter(
        "E-posta adresini doğrula",
        "Bu adresi hesabına eklemek için bağlantıyı aç. Böylece parolanı unutursan e-postayla"
        " yenileyebilirsin.\n\n{link}\n\nBağlantı bir kez kullanılabilir ve istediğin andan"
        " itibaren bir gün geçerlidir. Bu hesap senin değilse bir şey yapma, adres eklenmez.",
    ),
    (Kind.RESET, "en"): Letter(
        "Choose a new password",
        "Open this link to choose a new password.\n\n{link}\n\nIt works once, for an hour. Give it"
        " to nobody. If you did not ask for it, do nothing, and your password stays as it is.",
    ),
    (Kind.RESET, "tr"): Letter(
        "Yeni bir parola seç",
        "Yeni bir parola seçmek için bağlantıyı aç.\n\n{link}\n\nBağlantı bir kez kullanılabilir ve"
        " bir saat geçerlidir. Kimseyle paylaşma. Bunu sen istemediysen bir şey yapma, parolan"
        " değişmez.",
    ),
    (Kind.RECOVERED, "en"): Letter(
        "Your password was reset",
        "Your account was given a new password with a one-time link or a recovery code, and its"
        " other devices were signed out.\n\nIf this was not you, choose “Forgot your password?” on"
        " the sign-in page at once.",
    ),
    (Kind.RECOVERED, "tr"): Letter(
        "Parolan sıfırlandı",
        "Hesabına tek kullanımlık bir bağlantıyla ya da kurtarma koduyla yeni bir parola verildi ve"
        " diğer cihazlardaki oturumlar kapatıldı.\n\nBunu sen yapmadıysan hemen giriş sayfasındaki"
        " “Parolanı mı unuttun?” bağlantısını kullan.",
    ),
    (Kind.ADDRESS_GONE, "en"): Letter(
        "This address was taken off your account",
        "This address was removed from your account, or replaced by another. It can no longer get"
        " you a new password.\n\nIf this was not you, change your password, or ask the site’s staff"
        " for help.",
    ),
    (Kind.ADDRESS_GONE, "tr"): Letter(
        "Bu adres hesabından kaldırıldı",
        "Bu adres hesabından kaldırıldı ya da yerine başka bir adres eklendi. Artık parolanı bu"
        " adresle yenileyemezsin.\n\nBunu sen yapmadıysan parolanı değiştir ya da site"
        " yetkililerinden yardım iste.",
    ),
}


def compose(kind: Kind, language: str, *, name: str, site: str, url: str, path: str) -> Letter:
    subject, body = _LETTERS[kind, language]
    parts = (_GREETINGS[language].format(name=name), body.format(link=url + path), f"{site}\n{url}")
    return Letter(f"{site}: {subject}", "\n\n".join(parts) + "\n")
