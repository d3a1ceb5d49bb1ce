/** Opens an account, also when the answer to an earlier try was lost. */
import { signIn, signUp } from '../api/accounts';
import { isRefusal, isTransient } from '../api/http';
import type { Registration, Token } from '../api/schema';

const unanswered = new Set<string>();

export async function register(form: Registration): Promise<Token> {
  try {
    return await signUp(form);
  } catch (error) {
    if (isTransient(error)) unanswered.add(form.username);
    if (!isRefusal(error, 'username_taken', 'invalid_invite') || !unanswered.has(form.username))
      throw error;
    // It may be the earlier try that took the name, and used the invite up.
    return signIn(form.username, form.password).catch((second) => {
      throw isTransient(second) ? second : error;
    });
  }
}
