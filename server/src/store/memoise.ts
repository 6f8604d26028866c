/** A query that is answered once for each model. The answer goes when the model does, and must not be changed. */
export function memoise<Input extends object, Answer>(
  query: (input: Input) => Answer,
): (input: Input) => Answer {
  const answers = new WeakMap<Input, Answer>();
  return (input) => {
    if (!answers.has(input)) answers.set(input, query(input));
    return answers.get(input) as Answer;
  };
}
