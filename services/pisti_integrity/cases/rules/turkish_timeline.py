"""The lines of a timeline in Turkish. timeline.py has the English."""

from collections.abc import Sequence

from pisti_contracts import chat_pb2 as chat
from pisti_contracts import wallet_pb2 as wallet
from pisti_contracts.table_pb2 import LogEvent
from pisti_integrity.cases.rules.remarks import ruling_text
from pisti_matchlog.turkish import number

_EVENTS = {
    "opened": "Masa açıldı.",
    "seed_pledged": "{who} bir tohum taahhüt etti.",
    "pledges_shown": "Taahhütler herkese gösterildi.",
    "seed_revealed": "{who} tohumunu açıkladı.",
    "hand_dealt": "{hand}. el: {who} dağıttı, yerde {top} açık.",
    "hand_scored": "{hand}. el sayıldı: {score}.",
    "time_bank_used": "{who} ek süreden {bank} aldı.",
    "clocks_restarted": "Bizden kaynaklanan bir kesintiden sonra süre baştan başladı.",
    "dropped": "{who} bağlantısını yitirdi.",
    "returned": "{who} geri döndü.",
    "left": "{who} masadan kalktı.",
    "absent": "{who} uzun süre dönmediği için yerini kaybetti.",
    "ended": "Maç bitti: {score}.",
}
_LEVELS = {"easy": "kolay", "medium": "orta", "hard": "zor"}
_PHRASES = {
    chat.PHRASE_HELLO: "Merhaba",
    chat.PHRASE_PISTI: "Pişti!",
    chat.PHRASE_GOOD_GAME: "İyi oyundu",
    chat.PHRASE_CONGRATULATIONS: "Tebrikler",
}
_REASONS = {
    chat.REASON_ABUSE: "hakaret",
    chat.REASON_CARD_INFO: "kâğıt bilgisi",
    chat.REASON_SPAM: "istenmeyen mesaj",
}
_HOUSE = {
    "house:grants": "kasa (verilen çipler)",
    "house:commission": "kasa (komisyon)",
    "house:bots": "kasa (botlar)",
    "house:closed_accounts": "kasa (kapanan hesaplar)",
    "house:write_offs": "kasa (üstlenilen zarar)",
}
_KINDS = {
    wallet.LINE_KIND_GRANT: "iade",
    wallet.LINE_KIND_STAKE: "masaya kondu",
    wallet.LINE_KIND_WON: "kazanç",
    wallet.LINE_KIND_LOST: "kayıp",
    wallet.LINE_KIND_LEFT: "masadan kalkma",
    wallet.LINE_KIND_RELEASED: "geri verildi",
    wallet.LINE_KIND_EXPIRED: "masa açılmadı",
    wallet.LINE_KIND_FORFEITED: "kasaya geçti",
    wallet.LINE_KIND_VOIDED: "maç iptali",
    wallet.LINE_KIND_SETTLED: "hesap kesimi",
}


def logged(event: LogEvent, names: Sequence[str]) -> str:
    if event.HasField("play"):
        return _played(event, names)
    return _EVENTS.get(event.kind, "{kind}").format(
        kind=event.kind,
        who=names[event.seat],
        hand=event.hand_number,
        top="".join(event.pile[-1:]),
        score="–".join(map(str, event.totals)),
        bank=_seconds(event.bank_used_ms),
    )


def said(message: chat.StoredMessage, who: str) -> str:
    phrase = _PHRASES.get(message.phrase, "gizlendi")
    words = f"“{message.text}”" if message.HasField("text") else f"[{phrase}]"
    if message.reason:
        fate = "reddedildi" if message.verdict == chat.VERDICT_BLOCK else "incelemeye alındı"
        words += f" ({fate}: {_REASONS.get(message.reason, 'diğer')})"
    return f"{who}: {words}"


def chips(line: wallet.Line, whose: str) -> str:
    amounts = {"serbest": line.amount, "masada": line.held_change}
    changes = ", ".join(f"{number(one, '+,')} {name}" for name, one in amounts.items() if one)
    kind = _KINDS.get(line.kind, "diğer")
    return f"Çipler, {_HOUSE.get(whose, whose)}, {kind}: {changes or 'değişiklik yok'}."


def _played(event: LogEvent, names: Sequence[str]) -> str:
    play = event.play
    onto = f"{play.onto} üstüne" if play.onto else "boş masaya"
    text = f"{event.hand_number}.{play.number} {names[event.seat]}, {onto} {play.card} attı"
    if play.took:
        text += f" ve {play.took} kâğıt aldı"
    if play.ruling:
        text += f": {ruling_text(play)[1]}"
    if play.by == "player":
        text += f" (kendisi, {_seconds(play.thought_ms)} sonra)"
    else:
        cause = "süre doldu" if play.by == "timeout" else "bot"
        level = _LEVELS.get(play.level, play.level)
        text += f" ({cause}: {level} düzeyde seçildi{', oyunu gevşeterek' * play.eased})"
    if play.HasField("swept_to"):
        text += f". Yerde kalanları, son alan {names[play.swept_to]} topladı"
    return f"{text}."


def _seconds(span_ms: int) -> str:
    return f"{number(span_ms / 1000, '.1f')} sn"
