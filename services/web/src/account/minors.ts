/** Which birth dates close a guest's account. The server decides; this is for asking first. */

// The server takes a younger age for a slip, and only refuses it.
const YOUNGEST_AGE = 6;

/** The age that the date gives today in Istanbul, if that is a minor's. */
export function minorsAge(birthDate: string, adultAge: number, now = new Date()): number | null {
  // Swedish writes dates as ISO does.
  const today = now.toLocaleDateString('sv', { timeZone: 'Europe/Istanbul' });
  const isBeforeBirthday = today.slice(5) < birthDate.slice(5);
  const age = parseInt(today) - parseInt(birthDate) - Number(isBeforeBirthday);
  return age >= YOUNGEST_AGE && age < adultAge ? age : null;
}
