/** An unfinished practice is never given up unasked. */
import { isRefusal } from '../api/http';
import { endPractice, fetchTable } from '../api/tables';

export type Choice = 'resume' | 'end' | undefined;

class Question {
  answer = $state.raw<(choice: Choice) => void>();

  ask(): Promise<Choice> {
    this.answer?.(undefined);
    return new Promise((resolve) => {
      this.answer = (choice) => {
        this.answer = undefined;
        resolve(choice);
      };
    });
  }
}

export const question = new Question();

/** Finds a seat, and gives the path to it. If a practice on the server is in the way, it asks. */
export async function pastPractice(find: () => Promise<string | null>): Promise<string | null> {
  try {
    return await find();
  } catch (error) {
    const id = isRefusal(error, 'already_seated') && error.problem.table_id;
    if (!id || (await fetchTable(id)).mode !== 'practice') throw error;
    const choice = await question.ask();
    if (choice !== 'end') return choice ? `/t/${id}` : null;
    await endPractice(id);
    return find();
  }
}
