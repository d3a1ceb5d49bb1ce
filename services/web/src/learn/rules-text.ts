import { bilingual } from '../i18n/bilingual';
import type { Card } from '../rules/cards';

interface Section {
  title: string;
  paragraphs: string[];
}

/** Cards to picture under the section of the same name. */
export const EXAMPLES: Record<string, Card[]> = {
  taking: ['4C', 'KD', '9S', '9H'],
  pisti: ['7S', '7D'],
  points: ['AS', 'JH', '2C', '10D'],
};

export const sections = bilingual<
  Record<
    | 'deal'
    | 'taking'
    | 'pisti'
    | 'points'
    | 'houses'
    | 'online'
    | 'onlookers'
    | 'fair'
    | 'controls',
    Section
  >
>(
  {
    deal: {
      title: 'The deal',
      paragraphs: [
        'Two play against each other (Tekli), or four in two teams, with partners facing (Eşli). Three cards go face down in the middle with a fourth face up on them, and everyone gets four. When those are played, everyone gets four more, until the deck runs out. That is one hand.',
      ],
    },
    taking: {
      title: 'Taking the pile',
      paragraphs: [
        'On your turn, lay one card on the pile. If it has the same rank as the top card, or if it is a jack, you take the whole pile. Suits do not matter. On an empty table nothing is taken, even by a jack.',
        'Whatever is left after the last card goes to the side that took last.',
      ],
    },
    pisti: {
      title: 'Pişti!',
      paragraphs: [
        'Match a card that lies alone on the table and you score a pişti: 10 points, or 20 for a jack on a jack. A jack on any other lone card only takes it. The opening pile is never a pişti, because the face-down cards count.',
      ],
    },
    points: {
      title: 'Points',
      paragraphs: [
        'Each ace and each jack scores 1, the two of clubs 2, and the ten of diamonds 3. The side with 27 cards or more scores another 3.',
        'The match ends after a hand in which a side has reached the target, 101 or 151, and is ahead. If the sides are level, they play another hand.',
      ],
    },
    houses: {
      title: 'Three rule sets',
      paragraphs: [
        'Classic: a jack turned up at the start goes under the deck. The very last card of a hand cannot score a pişti. Only the side that takes the face-down cards sees them.',
        'Café: a turned jack is shuffled back in, and the last card can score a pişti. Everyone sees the scoring cards that each player has taken, face-down ones too. Play goes clockwise, and bots never fill empty seats online.',
        'Partnership: a turned jack stays where it is, and the last card can score a pişti. Each side keeps one stack.',
      ],
    },
    online: {
      title: 'The clock, and bots',
      paragraphs: [
        'Online, the ring round your picture shows your time. If you are touching your cards when it runs out, you get more from your time bank. Otherwise the computer plays that card for you.',
        'If your connection drops, your seat is held for a short while. After that, or if you leave, a bot finishes the match and it counts as your loss.',
        'Bots may be seated at public tables, and may not be marked as bots. They see only what a person in their seat would see. Tick “People only” if you would rather wait.',
      ],
    },
    onlookers: {
      title: 'Onlookers',
      paragraphs: [
        'Other players can watch Quick Play, lounge and tournament tables. A private table can be watched only if its host allows it, and practice never.',
        'Onlookers see your name and what every seat has been shown. They see no hands, read no chat and hear no voice. Nobody whom you have blocked can watch you.',
        'To keep everybody from watching you, tap the score at your table and open “Onlookers”. Your account’s page leads to the same switch.',
      ],
    },
    fair: {
      title: 'A fair deal',
      paragraphs: [
        'Before the match, the server locks in its secret and every player’s device adds randomness of its own. Afterwards your device redoes each shuffle and tells you whether it all agrees. This proves that nobody steered the cards. It cannot prove that the server kept them secret.',
      ],
    },
    controls: {
      title: 'Playing a card',
      paragraphs: [
        'Tap a card twice, or drag it upward. On a keyboard, choose with the arrow keys or 1 to 4, and press Enter. Tap the score to see the score sheet.',
      ],
    },
  },
  {
    deal: {
      title: 'Dağıtım',
      paragraphs: [
        'İki kişi karşılıklı (Tekli) ya da dört kişi, ortaklar karşı karşıya oturarak (Eşli) oynar. Ortaya üç kapalı, üstüne bir açık kâğıt konur; herkese dörder kâğıt verilir. Bunlar bitince deste tükenene kadar dörder kâğıt daha dağıtılır. Buna bir el denir.',
      ],
    },
    taking: {
      title: 'Yerdekileri almak',
      paragraphs: [
        'Sıran gelince yere bir kâğıt atarsın. Üstteki kâğıdın aynısını ya da vale atarsan yerdekilerin hepsini alırsın. Rengin önemi yoktur. Yer boşken vale bile bir şey almaz.',
        'Son kâğıttan sonra yerde kalanlar, en son alan tarafa gider.',
      ],
    },
    pisti: {
      title: 'Pişti!',
      paragraphs: [
        'Yerde tek duran kâğıdı aynısıyla alırsan pişti yaparsın: 10 puan, valeye vale ise 20 puan. Başka bir tek kâğıdı valeyle almak pişti sayılmaz. Kapalı kâğıtlar da sayıldığı için ilk yerle pişti olmaz.',
      ],
    },
    points: {
      title: 'Puanlar',
      paragraphs: [
        'Her as ve her vale 1, sinek ikili 2, karo onlu 3 puandır. 27 ya da daha çok kâğıt alan taraf 3 puan daha kazanır.',
        'Bir elin sonunda hedefe (101 ya da 151) ulaşmış ve önde olan taraf maçı kazanır. Eşitlikte bir el daha oynanır.',
      ],
    },
    houses: {
      title: 'Üç ayrı kural',
      paragraphs: [
        'Klasik: başta açılan vale destenin altına konur. Elin son kâğıdıyla pişti olmaz. Kapalı kâğıtları yalnızca alan taraf görür.',
        'Kahve: açılan vale desteye geri karılır, son kâğıtla pişti olur. Kimin hangi sayılı kâğıdı aldığını, kapalı olanlar dahil, herkes görür. Oyun saat yönünde döner; çevrim içi boş yerlere asla bot oturmaz.',
        'Ortaklı: açılan vale yerde kalır, son kâğıtla pişti olur. Her taraf aldıklarını tek destede toplar.',
      ],
    },
    online: {
      title: 'Süre ve botlar',
      paragraphs: [
        'Çevrim içi oyunda resminin çevresindeki halka süreni gösterir. Süre dolarken kâğıtlarına dokunuyorsan ek süren devreye girer. Yoksa o kâğıdı senin yerine bilgisayar atar.',
        'Bağlantın koparsa yerin kısa bir süre tutulur. Sonrasında ya da masadan kalkarsan maçı bir bot bitirir ve kaybetmiş sayılırsın.',
        'Herkese açık masalara bot oturabilir ve bot oldukları belirtilmeyebilir. Botlar, o yerde oturan bir insan ne görürse yalnızca onu görür. Beklemeyi tercih edersen “Yalnızca insanlar” kutusunu işaretle.',
      ],
    },
    onlookers: {
      title: 'İzleyiciler',
      paragraphs: [
        'Hemen Oyna, salon ve turnuva masalarını başka oyuncular izleyebilir. Özel masalar ancak oda sahibi izin verirse izlenir; alıştırmalar hiç izlenmez.',
        'İzleyiciler adını ve masadaki herkese gösterilenleri görür. Elleri göremez, sohbeti okuyamaz, sesi duyamazlar. Engellediğin kişiler seni izleyemez.',
        'Kimsenin seni izlemesini istemiyorsan masada skora dokun ve “İzleyiciler”i aç. Aynı ayara hesap sayfandan da ulaşabilirsin.',
      ],
    },
    fair: {
      title: 'Adil dağıtım',
      paragraphs: [
        'Maçtan önce sunucu gizli sayısını mühürler, her oyuncunun cihazı da kendi rastgeleliğini katar. Maçtan sonra cihazın her eli yeniden karar ve her şeyin tutup tutmadığını söyler. Bu, kâğıtları kimsenin yönlendirmediğini kanıtlar; sunucunun onları gizli tuttuğunu kanıtlayamaz.',
      ],
    },
    controls: {
      title: 'Kâğıt atmak',
      paragraphs: [
        'Kâğıda iki kez dokun ya da onu yukarı sürükle. Klavyede ok tuşlarıyla ya da 1–4 ile seç, Enter’a bas. Yazbozu görmek için skora dokun.',
      ],
    },
  },
);
