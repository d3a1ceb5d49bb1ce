"""Letters of other alphabets that are written for their likeness to ours.

A transliteration goes by sound, and would read the Cyrillic р as r. These are from Unicode's list
of confusable characters, and from the alphabets that "fancy text" keyboards use.
"""

from typing import Final

_BY_LETTER: Final = {
    "a": "αаΑАᎪꭺᗅᗩꓮΛΔдДᎯᏗꍏ卂",
    "b": "ƄЬьвВβϐΒᏏᏴᏰᑲᖯᗷꓐъЪ฿乃",
    "c": "ϲⲥсꮯϹⲤСᏟᑕꓚς¢₵匚",
    "d": "ԁᏧᑯꓒᎠꭰᎴᗞᗪꓓ∂δ",
    "e": "еҽєЄεϵΕЕᎬꭼᏋꓰΣэЭᗴ乇",
    "f": "ẝքϜϝᖴꓝғҒ₣千",
    "g": "ƍցԌԍᏀᏳᎶꓖ₲",
    "h": "һհнᏂΗⲎНᎻᕼꓧң卄",
    "i": "ιіꙇӏꭵᎥΙⲒІӀꓲ丨",
    "j": "ϳјͿЈᎫᒍꓙ",
    "k": "κкΚⲔКᏦꮶꓗқҚҜ₭",
    "l": "ƖǀⳐᏞꮮᏝᒪꓡㄥ",
    "m": "мΜϺⲘМᎷᗰꓟ₥爪",
    "n": "ոռηπпийИЙПΝⲚꓠᑎᏁ₦几",
    "o": "οσⲟоօΟⲞОՕꓳθΘᎧᗝㄖ",
    "p": "ρϱⲣрΡⲢРᏢᎮᑭꓑ₱卩",
    "q": "ԛգզǫᑫ",
    "r": "ᴦⲅгяЯꮁᎡꭱᏒᖇꓣ尺",
    "s": "ƽѕꮪЅՏᏕᏚꓢᔕ₴丂",
    "t": "τтΤⲦТᎢᏖꓔ₮ㄒ",
    "u": "ꞟʊυսμµՍᑌꓴᏬцЦㄩ",
    "v": "νѵꮩѴᏙᏉᐯꓦʌ",
    "w": "ѡԝաωшШꮃԜᎳᏔᗯꓪ₩山",
    "x": "᙮хχᕁᕽ᙭ΧⲬХꓫ乂",
    "y": "ɣᶌγуүΥϒⲨУҮᎩᎽꓬ¥ㄚ",
    "z": "ꮓΖᏃꓜᘔ乙",
    # The comma under Romanian's ș, for a cedilla.
    "\u0327": "\u0326",
    "'": "’‘´",
    ".": "。｡",
    # These count as letters or signs, and show as nothing but a gap.
    " ": "\u115f\u1160\u2800\u3164\uffa0",
}

LOOK_ALIKES: Final = {alike: ours for ours, alikes in _BY_LETTER.items() for alike in alikes}
