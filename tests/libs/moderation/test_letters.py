import unicodedata
from string import ascii_lowercase

import pytest

from pisti_moderation.letters import lower
from pisti_moderation.moderator import Moderator

MODERATOR = Moderator()


def from_code(first):
    return "".join(chr(first + at) for at in range(26))


ALPHABETS = {
    "small capitals": "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ",
    "superscript": "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖqʳˢᵗᵘᵛʷˣʸᶻ",
    "circled": from_code(0x24D0),
    "parenthesised": from_code(0x249C),
    "black circled": from_code(0x1F150),
    "black squared": from_code(0x1F170),
    "regional indicators": from_code(0x1F1E6),
    "fullwidth": from_code(0xFF41),
    "mathematical bold": from_code(0x1D41A),
    "mathematical fraktur": from_code(0x1D586),
    "Greek and Cyrillic": "αв¢∂єƒgнιјкℓмησρqяѕтυνωχуz",
    "syllabics": "ᗩᗷᑕᗪEᖴGᕼiᒍKᒪᗰᑎOᑭᑫᖇᔕTᑌᐯᗯ᙭Yᘔ",
    "Cherokee": "ᎪᏴᏟᎠᎬᎰᏀᎻᏆᎫᏦᏞᎷᏁᎧᏢᎤᎡᏚᎢᏬᏙᎳxᎩᏃ",
    "Yi": "ꍏꌃꉓꀸꍟꎇꁅꃅꀤꀭꀘ꒒ꂵꈤꂦꉣꆰꋪꌗ꓄ꀎꃴꅏꊼꌩꁴ",
    "currency signs": "₳฿₵ĐɆ₣₲ⱧiJ₭Ⱡ₥₦Ø₱QⱤ₴₮ɄV₩ӾɎⱫ",
    "Thai and Hebrew": "ค๒ς๔єf\ufeeeђเ\u05dfкɭ๓ภ๏\u05e7qгรՇย\u05e9ฬ\u05d0\u05e5չ",
    "struck through": [f"{letter}\u0336" for letter in ascii_lowercase],
    "under a heap of marks": [f"{letter}\u0301\u0330\u035c\u20dd" for letter in ascii_lowercase],
    "with hidden signs": [f"{letter}\u200b\u00ad\ufe0f\U000e0020" for letter in ascii_lowercase],
}


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
def test_a_line_is_judged_alike_in_any_style_of_letter(alphabet):
    style = str.maketrans(dict(zip(ascii_lowercase, alphabet, strict=True)))
    assert lower(ascii_lowercase.translate(style)) == ascii_lowercase
    for line in ("bende vale var", "siktir git", "cip satilir", "şike yok sıkıldım", "good game"):
        plain, styled = (MODERATOR.judge(s, in_hand=True) for s in (line, line.translate(style)))
        assert styled == plain, line


def test_turkish_letters_stay_themselves_however_they_are_put_together():
    for text in ("ÇĞIİÖŞÜ", "çğıiöşü", "ᴄ\u0327ɢ\u0306ıɪᴏ\u0308șᴜ\u0308"):
        assert lower(text) == lower(unicodedata.normalize("NFD", text)) == "çğıiöşü"


def test_flags_emoji_and_other_scripts_spell_nothing():
    assert lower("♠🃏👑 مرحبا") == "♠🃏👑 مرحبا"
    assert MODERATOR.judge("🇲🇰 selam 🇦🇶", in_hand=True).verdict == "allow"
    assert MODERATOR.judge("bende vale var🇹🇷", in_hand=True).verdict == "block"
