"""Letters of other alphabets that are written for their likeness to ours.

A transliteration goes by sound, and would read the Cyrillic р as r. These are from Unicode's list
of confusable characters, and from the alphabets that "fancy text" keyboards use.
"""

from typing import Final

_BY_LETTER: Final = {
    "a": "αаΑАᎪꭺᗅᗩꓮΛΔдДᎯᏗꍏ卂₳ค",
    "b": "ƄЬьвВβϐΒᏏᏴᏰᑲᖯᗷꓐъЪ฿乃๒Ⴆꌃ",
    "c": "ϲⲥсꮯϹⲤСᏟᑕꓚς¢₵匚ᄃፈꉓ",
    "d": "ԁᏧᑯꓒᎠꭰᎴᗞᗪꓓ∂δ๔ԃꀸ",
    "e": "еҽєЄεϵΕЕᎬꭼᏋꓰΣэЭᗴ乇ꍟ",
    "f": "ẝքϜϝᖴꓝғҒ₣千ᎰᎦꎇ",
    "g": "ƍցԌԍᏀᏳᎶꓖ₲ꁅ\ufeee",
    "h": "һհнᏂΗⲎНᎻᕼꓧң卄ђԋꃅ",
    "i": "ιіꙇӏꭵᎥΙⲒІӀꓲ丨Ꮖเꀤ",
    "j": "ϳјͿЈᎫᒍꓙᏠꀭ\u05df\u05e0",
    "k": "κкΚⲔКᏦꮶꓗқҚҜ₭ӄꀘ",
    "l": "ƖǀⳐᏞꮮᏝᒪꓡㄥᄂ꒒",
    "m": "мΜϺⲘМᎷᗰꓟ₥爪๓ꂵ",
    "n": "ոռηπпийИЙПΝⲚꓠᑎᏁ₦几ภꈤ",
    "o": "οσⲟоօΟⲞОՕꓳθΘᎧᗝㄖ๏Өꂦ",
    "p": "ρϱⲣрΡⲢРᏢᎮᑭꓑ₱卩ꉣ\u05e7",
    "q": "ԛգզǫᑫϙᎤꆰ",
    "r": "ᴦⲅгяЯꮁᎡꭱᏒᖇꓣ尺ꋪ",
    "s": "ƽѕꮪЅՏᏕᏚꓢᔕ₴丂รֆƧꌗ",
    "t": "τтΤⲦТᎢᏖꓔ₮ㄒՇ꓄",
    "u": "ꞟʊυսμµՍᑌꓴᏬцЦㄩยꀎ",
    "v": "νѵꮩѴᏙᏉᐯꓦʌꃴ\u05e9",
    "w": "ѡԝաωшШꮃԜᎳᏔᗯꓪ₩山ฬЩᏇꅏ",
    "x": "᙮хχᕁᕽ᙭ΧⲬХꓫ乂ӼӾጀꊼ\u05d0",
    "y": "ɣᶌγуүΥϒⲨУҮᎩᎽꓬ¥ㄚყꌩ\u05e5",
    "z": "ꮓΖᏃꓜᘔ乙չፚꁴ",
    # The comma under Romanian's ș, for a cedilla.
    "\u0327": "\u0326",
    "'": "’‘´",
    ".": "。｡",
    # These count as letters or signs, and show as nothing but a gap.
    " ": "\u115f\u1160\u2800\u3164\uffa0",
}

LOOK_ALIKES: Final = {alike: ours for ours, alikes in _BY_LETTER.items() for alike in alikes}
